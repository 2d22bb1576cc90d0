"""The loop of one test, with the judge at the other end of the line."""

import base64
import io
import threading
from contextlib import AbstractContextManager

from PIL import Image

from bootproof.agent.link import Link
from bootproof.emulators.protocol import Snapshot
from bootproof.model.observations import Action
from bootproof.model.wire import (
    MAX_FRAMES,
    MAX_LOG_LINES,
    MAX_MESSAGE_BYTES,
    Answer,
    Frame,
    Outcome,
    Step,
    TrialEnd,
    TrialStart,
)
from bootproof.services.trials.trial_runner import RunningGame

# A game in real time runs on unwatched while the server is away, so it is better begun again.
_PATIENCE = 8
_LARGEST_PICTURE = (1600, 1200)
_LONGEST_LINE = 1000


def run_trial(
    link: Link,
    route: str,
    start: TrialStart,
    running: AbstractContextManager[RunningGame],
    call_off: threading.Event,
) -> Outcome:
    link.tell(route, start, call_off, _PATIENCE)
    answer, number = Answer(action=Action.CARRY_ON), 0
    with running as game:
        while answer.action is not Action.STOP:
            step = _step(game.step(answer.buttons, compare=answer.compare))
            answer = link.ask(f"{route}/steps/{number}", step, Answer, call_off, _PATIENCE)
            number += 1
    return link.ask(f"{route}/end", TrialEnd(log=game.log()), Outcome, call_off, _PATIENCE)


def _step(snapshot: Snapshot) -> Step:
    frames = [Frame(at=at, png=_encoded(picture)) for at, picture in snapshot.frames[-MAX_FRAMES:]]
    while sum(len(frame.png) for frame in frames) > MAX_MESSAGE_BYTES // 2:
        del frames[0]
    return Step(
        at=snapshot.at,
        frames=tuple(frames),
        log=tuple(line[:_LONGEST_LINE] for line in snapshot.log[-MAX_LOG_LINES:]),
        idle=snapshot.idle,
        halted=snapshot.halted,
        ending=snapshot.ending,
        answered=snapshot.answered,
        trouble=snapshot.trouble,
        loudness=snapshot.loudness,
        dialog=_encoded(snapshot.dialog) if snapshot.dialog else None,
        firmware=snapshot.firmware,
    )


def _encoded(picture: Image.Image) -> str:
    picture, png = picture.copy(), io.BytesIO()
    picture.thumbnail(_LARGEST_PICTURE)
    picture.save(png, "PNG", compress_level=1)
    return base64.b64encode(png.getvalue()).decode()
