"""The steps that weigh what was read: identified, right platform, not a duplicate, language, a real start."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from bootproof.catalogue import games, imports, jobs
from bootproof.identity.file_names import given_name
from bootproof.identity.names import parse_name
from bootproof.model.identity import Status
from bootproof.model.imports import Import, ImportAction, ImportOrigin, ImportState, ImportStep, StepMark
from bootproof.model.languages import language_names
from bootproof.model.play import PlayResult, PlayVerdict
from bootproof.model.problems import Code
from bootproof.model.replacing import replace
from bootproof.model.verdicts import Fault, Ruling, RulingCode, Verdict
from bootproof.services.antivirus.clearance import is_threat
from bootproof.services.importing import places
from bootproof.services.importing.arcade_sets import is_support_set
from bootproof.services.importing.intake import has_changed
from bootproof.services.importing.reading import blocked, failed, is_only_short, passed, quarantined
from bootproof.services.importing.refusals import from_held_machine, is_refused, is_unsupported
from bootproof.services.importing.staging import to_start
from bootproof.services.trials.due import is_playable
from bootproof.services.trials.repair.repairer import Repairer
from bootproof.services.workspace import Workspace

_DOUBTS = (Code.BAD_DUMP, Code.SERIAL_MISMATCH, Code.WRONG_NAME)
_NO_SYSTEM = (
    "Nothing tells which system it is for. Add a list that knows it, "
    "or put it in a folder named after the system."
)


def identified(item: Import) -> Import:
    identity = item.games[0].identity
    if identity.firmware and not is_support_set(item):
        sentence = "It is firmware, which belongs in your emulator's firmware folder and on no shelf."
        return item.noting(ImportStep.IDENTIFIED, StepMark.BLOCKED, sentence).now(
            ImportState.PASSED_OVER, sentence
        )
    if doubt := _problem(item, _DOUBTS):
        return item.noting(ImportStep.IDENTIFIED, StepMark.DOUBTFUL, doubt)
    if identity.status in (Status.EXACT, Status.NEAR):
        return passed(item, ImportStep.IDENTIFIED, f"It is {item.title}.")
    return item.noting(
        ImportStep.IDENTIFIED, StepMark.DOUBTFUL, f"{identity.reason} That is no fault, so it goes on."
    )


def platform(workspace: Workspace, item: Import) -> Import:
    if not (system := places.system_of(item)):
        return blocked(item, ImportStep.PLATFORM, _NO_SYSTEM, ImportAction.RETRY)
    name = workspace.systems.name_of(system)
    if (
        came_as := workspace.systems.shelf_of(item.source.path)
        if _problem(item, [Code.WRONG_SHELF])
        else None
    ):
        sentence = f"It came as a {came_as.name} game, but is for the {name}."
    elif _problem(item, [Code.WRONG_EXTENSION]):
        sentence = f"Its extension is another system's, but it is for the {name}."
    elif (named := places.on_shelf(workspace.systems, item).path).name != item.files.path.name:
        if item.order.rename and named.suffix == item.files.path.suffix.lower():
            return passed(item, ImportStep.PLATFORM, f"It is for the {name}.")
        sentence = f"Its name gets the extension {named.suffix}, which {name} front ends look for."
    else:
        return passed(item, ImportStep.PLATFORM, f"It is for the {name}.")
    return item.noting(ImportStep.PLATFORM, StepMark.DOUBTFUL, sentence)


def language(workspace: Workspace, item: Import) -> Import:
    if wrong := _problem(item, [Code.LANGUAGE]):
        return failed(item, ImportStep.LANGUAGE, wrong)
    if offered := item.games[0].identity.languages:
        return passed(item, ImportStep.LANGUAGE, f"It offers {language_names(offered)}.")
    if not (wanted := workspace.settings.languages):
        return passed(item, ImportStep.LANGUAGE, "You have set no language.")
    # A name is only a hint, so it sets nothing aside.
    if not (hinted := parse_name(given_name(item.games[0].medium)).languages):
        return item.noting(ImportStep.LANGUAGE, StepMark.DOUBTFUL, "Its language is not known.")
    hint = f"Going by its name alone, it offers {language_names(hinted)}"
    if set(hinted).isdisjoint(wanted):
        lacking = f"{hint}, but not {language_names(wanted, 'or')}."
        return item.noting(ImportStep.LANGUAGE, StepMark.DOUBTFUL, lacking)
    return passed(item, ImportStep.LANGUAGE, f"{hint}.")


def refused_before(connection: Connection, item: Import) -> Import | None:
    for other in imports.alike(connection, item):
        refusals = [game.boot for game in other.games if game.boot and is_refused(connection, game)]
        if other.state is ImportState.SET_ASIDE and refusals:
            sentence = f"This very copy was refused before. {refusals[0].ruling.reason}"
            earlier = zip(item.games, other.games, strict=True)
            judged = tuple(replace(game, boot=before.boot) for game, before in earlier)
            return failed(replace(item, games=judged), ImportStep.START, sentence)
    return None


def awaits_test(connection: Connection, item: Import) -> bool:
    """A refusal stands only once the second look is over, and a boot once the play test is."""
    if has_changed(item):
        return False
    for game in (games.get_shown(connection, each.id) for each in item.games):
        if not game:
            continue
        more_to_come = is_refused(connection, game) or (is_playable(game) and not game.play)
        if not game.boot or (more_to_come and jobs.open_for(connection, [game.id])):
            return True
    return False


def _rests_on_words(ruling: Ruling) -> bool:
    return ruling.certain and ruling.code is not RulingCode.PICTURE


def started(connection: Connection, workspace: Workspace, item: Import) -> Import:
    """Every disc has its result; the worst decides."""
    stored = [(each, games.get(connection, each.id) or each) for each in item.games]
    tested = tuple(replace(each, boot=now.boot, played=now.played) for each, now in stored)
    item, order = replace(item, games=tested), list(Verdict)
    tested = tuple(to_start(item))
    game = min(
        tested,
        key=lambda each: (
            not is_threat(each.boot),
            not is_refused(connection, each),
            order.index(each.boot.ruling.verdict if each.boot else Verdict.UNTESTED),
        ),
    )
    if not game.boot:
        return blocked(item, ImportStep.START, "Its test was called off.", ImportAction.RETRY)
    verdict, reason = game.boot.ruling.verdict, game.boot.ruling.reason
    if is_threat(game.boot):
        return quarantined(item, reason)
    if verdict is Verdict.BOOTED:
        # Noise can pass for a picture, and noise is what a cut-off copy draws.
        if any(
            is_only_short(each) and each.boot and not _rests_on_words(each.boot.ruling) for each in tested
        ):
            unproved = "It draws something, but nothing on its screen proves that it works."
            return failed(item, ImportStep.START, f"{_problem(item, [Code.TRUNCATED])} {unproved}")
        return _played(item, reason, [each.play for each in tested if each.play])
    is_setup = verdict is Verdict.UNTESTED or game.boot.ruling.fault is Fault.SETUP
    if is_setup or from_held_machine(connection, game):
        if any(map(is_only_short, tested)):
            return blocked(
                item, ImportStep.START, f"{_problem(item, [Code.TRUNCATED])} {reason}", ImportAction.SHELVE
            )
        if item.order.allow_untested:
            return item.noting(ImportStep.START, StepMark.DOUBTFUL, reason)
        return blocked(item, ImportStep.START, reason, ImportAction.SHELVE)
    repairable = Repairer(workspace).may_help(game, game.boot)
    if is_only_short(game) or (is_refused(connection, game) and not (repairable or is_unsupported(game))):
        return failed(item, ImportStep.START, reason)
    if (verdict is Verdict.FAILED and not repairable) or item.order.origin is ImportOrigin.SOURCE:
        return blocked(item, ImportStep.START, reason, ImportAction.SHELVE, ask=True)
    return item.noting(ImportStep.START, StepMark.DOUBTFUL, reason)


def _played(item: Import, reason: str, plays: Sequence[PlayResult]) -> Import:
    """A break sets nothing aside: a person decides, unless it is known not to be this copy's fault."""
    broken = next((play for play in plays if play.verdict is PlayVerdict.BREAKS), None)
    if not broken:
        return passed(item, ImportStep.START, " ".join([reason, *(play.reason for play in plays[:1])]))
    sentence = f"It starts, but breaks in play. {broken.reason}"
    if broken.fault is Fault.SETUP:
        return item.noting(ImportStep.START, StepMark.DOUBTFUL, sentence)
    return blocked(item, ImportStep.START, sentence, ImportAction.SHELVE, ask=True)


def _problem(item: Import, codes: Collection[Code]) -> str | None:
    return next((each.message for game in item.games for each in game.problems if each.code in codes), None)
