"""The loop of one test, with the judge at the other end of the line."""

import base64
import io
import threading
from contextlib import AbstractContextManager

from PIL import Image

from bootproof.agent.link import ServerLink
from bootproof.emulators.protocol import Snapshot
from bootproof.model.observations import NextMove
from bootproof.model.wire import (
    MAX_FRAMES,
    MAX_LOG_LINES,
    MAX_MESSAGE_BYTES,
    Frame,
    StepAnswer,
    TrialEnd,
    TrialOutcome,
    TrialStart,
    TrialStep,
)
from bootproof.services.trials.trial_runner import RunningGame

# A game in real time runs on unwatched while the server is away, so it is better begun again.
_PATIENCE = 8
_LARGEST_PICTURE = (1600, 1200)
_LONGEST_LINE = 1000


def run_trial(
    link: ServerLink,
    route: str,
    start: TrialStart,
    running: AbstractContextManager[RunningGame],
    cancelled: threading.Event,
) -> TrialOutcome:
    link.send(route, start, cancelled, _PATIENCE)
    answer, number = StepAnswer(action=NextMove.CARRY_ON), 0
    with running as game:
        while answer.action is not NextMove.STOP:
            step = _step(game.step(answer.buttons, compare=answer.compare))
            answer = link.ask(f"{route}/steps/{number}", step, StepAnswer, cancelled, _PATIENCE)
            number += 1
    return link.ask(f"{route}/end", TrialEnd(log=game.log()), TrialOutcome, cancelled, _PATIENCE)


def _step(snapshot: Snapshot) -> TrialStep:
    frames = [Frame(at=at, png=_encoded(picture)) for at, picture in snapshot.frames[-MAX_FRAMES:]]
    while sum(len(frame.png) for frame in frames) > MAX_MESSAGE_BYTES // 2:
        del frames[0]
    return TrialStep(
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
