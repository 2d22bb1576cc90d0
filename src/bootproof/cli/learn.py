"""The `learn` and `settle` commands."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from bootproof.cli.options import Json
from bootproof.cli.terminal import console, note, print_json, progress_bar
from bootproof.model.text import counted, printable


def learn(
    paths: Annotated[list[Path], typer.Argument(help="Files or folders.", readable=False)],
    forget: Annotated[bool, typer.Option("--forget", help="Take back what was learnt from them.")] = False,
    as_json: Json = False,
) -> None:
    """Keep good copies as references, so that changed copies of them are recognised.

    Example: bootproof learn ~/roms/amiga/originals
    """
    from bootproof.services.collection.records import record
    from bootproof.services.references.learn import learn
    from bootproof.services.workspace import open_workspace

    with open_workspace() as workspace, progress_bar() as progress:
        lessons = learn(workspace, paths, progress, forget=forget)
    for lesson in lessons:
        game = replace(lesson.game, boot=None)
        if as_json:
            print_json(record(game) | {"learnt": lesson.name, "refusal": lesson.refusal})
        elif lesson.refusal:
            place = " > ".join(filter(None, (str(game.medium.path), game.medium.member)))
            console().print(printable(f"Skipped {place}: {lesson.refusal}"))
    done = counted(sum(not lesson.refusal for lesson in lessons), "medium", "media")
    note(f"{'Forgot' if forget else 'Learnt'} {done}.")
    raise typer.Exit(1 if any(lesson.refusal and lesson.game.medium.problems for lesson in lessons) else 0)


def settle(
    path: Annotated[Path, typer.Argument(help="A file whose status is `ask`.", readable=False)],
    answer: Annotated[str | None, typer.Argument(help="A candidate's number or name.")] = None,
    none: Annotated[bool, typer.Option("--none", help="It is none of the candidates.")] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Take an earlier answer back.")] = False,
    member: Annotated[str | None, typer.Option(help="The name inside an archive.")] = None,
    as_json: Json = False,
) -> None:
    """Say which of its candidates a file is. Without an answer, show them with their evidence.

    Example: bootproof settle "Turrican (saved).adf" 1
    """
    from bootproof.cli.asking import asked, can_ask, show_candidates
    from bootproof.cli.summary import describe
    from bootproof.services.collection.records import record
    from bootproof.services.references.settle import game_at, settle, unsettle
    from bootproof.services.workspace import open_workspace

    if (answer is not None) + none + forget > 1:
        raise typer.BadParameter("Give only one of an answer, --none and --forget.")
    with open_workspace() as workspace:
        game = game_at(workspace, path, member)
        if forget:
            game = unsettle(workspace, game)
        elif none or answer is not None:
            game = settle(workspace, game, answer)
        elif can_ask(as_json=as_json) and game.identity.candidates and game.identity.score != 100:
            game = asked(workspace, game) or game
        elif not as_json:
            show_candidates(game)
            return
    game = replace(game, boot=None)
    if as_json:
        print_json(record(game))
    else:
        console().print(describe(game))
