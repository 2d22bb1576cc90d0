"""Whether a game answers a button: from one saved moment, it is run with the button and without."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from bootproof.emulators.protocol import RewindableSession, Snapshot
from bootproof.model.observations import Button


def compared(session: RewindableSession, seconds: float, buttons: Sequence[Button], since: float) -> Snapshot:
    """Press the buttons at the time `since` and run on, as `advance` does; also say if the game answered.

    The run without them ends at the first picture that differs, so a proof costs less than a second of game.
    """
    before = session.save()
    pressed = session.advance(seconds, *buttons)
    if before is None or pressed.ending:
        return pressed
    if not pressed.frames:
        return replace(pressed, answered=False)
    if (after := session.save()) is None:
        return pressed
    frames = dict(pressed.frames) | {pressed.at: pressed.frames[-1][1]}
    times, shown = list(frames), [picture.tobytes() for picture in frames.values()]

    def replay(held: Sequence[Button], pictures: int) -> Iterator[bytes | None]:
        return _replay(session, before, since, held, times[:pictures])

    without: list[bytes | None] = []
    answered: bool | None = False
    for picture in replay((), len(times)):
        without.append(picture)
        if without != shown[: len(without)]:
            # A core may drift by a frame after a restore, so both runs must come out the same again.
            count = len(without)
            exact = list(replay((), count)) == without and list(replay(buttons, count)) == shown[:count]
            answered = exact or None
            break
    session.restore(after)
    return replace(pressed, answered=answered)


def _replay(
    session: RewindableSession, moment: Any, since: float, buttons: Sequence[Button], times: Sequence[float]
) -> Iterator[bytes | None]:
    """The screen at each of the times; None while it is as it was at the moment."""
    session.restore(moment)
    picture = None
    for at in times:
        snapshot = session.advance(at - since, *buttons) if buttons else session.advance(at - since, None)
        picture = snapshot.frames[-1][1].tobytes() if snapshot.frames else picture
        since, buttons = snapshot.at, ()
        yield picture
