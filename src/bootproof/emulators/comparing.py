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

    def first_difference(held: Sequence[Button], among: int) -> int | None:
        replayed = _replay(session, before, since, held, times[:among])
        return next((place for place, picture in enumerate(replayed) if picture != shown[place]), None)

    answered: bool | None = False
    if (place := first_difference((), len(times))) is not None:
        # A difference that the restore itself has made would show in a replay of the press too.
        answered = True if first_difference(buttons, place + 1) is None else None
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
