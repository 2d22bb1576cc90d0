"""The judge on scripted screens: no emulator, no reading."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bootproof.judge.judge import Judge
from bootproof.judge.phrases import load_phrase_rows
from bootproof.model.observations import CARTRIDGE_PACE, Action, End, Ending, Line, Look, Observation

ROWS = load_phrase_rows(None)
FLAT = Look(ink=0.0)
DRAWN = Look(ink=0.2, rows=60, columns=90, spread=0.5, extent=(0.1, 0.9))
NOISE = Look(ink=0.5, rows=144, columns=160, spread=1.0, detail=0.5, coherence=0.0, shapes=0.05)
SPECK = Look(ink=0.0005, rows=2, columns=2, spread=0.02)
TORN = replace(DRAWN, extent=(0.0, 0.4))
REAL_TIME = replace(CARTRIDGE_PACE, step=5, answer=5, real_time=True)


def play(screen, *, pace=CARTRIDGE_PACE, emulator="gambatte", rows=ROWS, log=lambda at: (), **each):
    """`screen(at, presses)` gives a Look, lines of text joined by `|`, or an Ending."""
    judge = Judge(rows, pace, system="gb", emulator_id=emulator, emulator=emulator)
    seen, advice, shown, button = [], [], None, None
    while not advice or advice[-1].action is not Action.STOP:
        at = (len(seen) + 1) * pace.step
        assert at < 2000, "the test never ends"
        before, shown = shown, screen(at, sum(1 for step in advice if step.button))
        now = Observation(
            at, FLAT, float(shown != before), float(shown != before), pressed=button, log=log(at), **each
        )
        if isinstance(shown, Ending):
            now = replace(seen[-1] if seen else now, at=at, ending=shown, pressed=button)
        elif seen and shown == before:
            now = replace(now, look=seen[-1].look, reading=seen[-1].reading, lines=seen[-1].lines)
        else:
            now = replace(now, look=DRAWN if isinstance(shown, str) else shown)
        seen.append(now)
        if (wanted := judge.reading_wanted(seen)) > now.reading and not isinstance(shown, Ending):
            texts = shown.split("|") if isinstance(shown, str) else []
            seen[-1] = replace(now, reading=wanted, lines=tuple(Line(text, 0.95) for text in texts))
        advice.append(judge.advise(seen))
        button = advice[-1].button
    last = judge.after_closing(seen, advice[-1], "\n".join(line for step in seen for line in step.log))
    return last.ruling, seen[-1].at, advice


@pytest.mark.parametrize(
    ("shown", "verdict"),
    [
        ("PRES5 START", "booted"),
        ("PAESS STAAT", "booted"),
        ("PUSH|START BUTTON", "booted"),
        ("Unable to connect to the internet", "booted"),
        ("TERROR|TRIAL AND ERROR|FATAL FURY|PANIC BOMBER", "booted"),
        ("Not licensed by|Nintendo", "booted"),
        ("Nintendo®", "console-only"),
        ("KERNEL PANIC PLEASE", "failed"),
        ("ILLEGAL|INSTRUCTI0N", "failed"),
        ("oops|AF:01B0 BC:0013|HL:C0DE SP:FFFE", "failed"),
        ("CHECKSUM ERROR|PRESS START", "failed"),
        ("Please insert the game disc", "failed"),
        ("Firmware is missing", "untested"),
        (FLAT, "black"),
        (None, "black"),
        (NOISE, "garbled"),
        (TORN, "garbled"),
        (SPECK, "booted"),
    ],
)
def test_a_screen_that_stays(shown, verdict):
    assert play(lambda *_: shown)[0].verdict == verdict


def test_a_prompt_is_pressed_and_ends_the_test_early():
    ruling, ended, advice = play(lambda at, presses: "STAGE ONE" if presses else "PRESS START")
    assert (ruling.words, ruling.certain) == ("PRESS START", True)
    assert [step.button for step in advice if step.button] == ["start"]
    assert ended < CARTRIDGE_PACE.watch


@pytest.mark.parametrize("crashes_at", [3, 7, 12, 15])
def test_a_logo_does_not_end_the_test(crashes_at):
    ruling, ended, _ = play(lambda at, _: "FATAL ERROR" if at >= crashes_at else "ACME PRESENTS")
    assert (ruling.verdict, ruling.fault, ruling.words) == ("failed", "copy", "FATAL ERROR")
    assert ended <= crashes_at + 5


def test_a_loading_screen_is_waited_out_and_proves_little():
    stuck, ended, _ = play(lambda *_: "Now loading...")
    assert (stuck.verdict, stuck.certain, stuck.words) == ("booted", False, "Now loading...")
    assert ended >= CARTRIDGE_PACE.longer_look
    assert play(lambda at, _: "LOADING" if at < 20 else "FATAL ERROR")[0].verdict == "failed"
    assert play(lambda at, _: "LOADING" if at < 20 else "PRESS START")[0].certain
    assert play(lambda *_: "MY GAME|LOADING")[0].certain


def test_blank_gets_a_longer_look_and_is_never_the_copys_fault():
    ruling, ended, advice = play(lambda *_: FLAT)
    assert ruling.fault == "unknown"
    assert ended >= CARTRIDGE_PACE.longer_look
    assert {step.button for step in advice} == {None, "start", "a", "b"}
    assert play(lambda at, _: "HELLO THERE" if at > 20 else FLAT)[0].verdict == "booted"


def test_a_stuck_machine_shortens_the_longer_look_but_not_the_first():
    ruling, ended, _ = play(lambda *_: SPECK, idle=True)
    assert ruling.verdict == "black"
    assert CARTRIDGE_PACE.watch < ended < CARTRIDGE_PACE.longer_look


def test_a_frozen_program_is_not_waited_for():
    ruling, ended, advice = play(lambda *_: FLAT, idle=True, halted=True)
    assert (ruling.verdict, [step.button for step in advice if step.button]) == ("black", ["start", "a"])
    assert ended < CARTRIDGE_PACE.watch


def test_a_screen_that_stays_and_answers_a_button_is_as_good_as_a_prompt():
    ruling, ended, _ = play(lambda at, presses: "STAGE ONE" if presses else "SOME TITLE")
    assert (ruling.verdict, ruling.words) == ("booted", "SOME TITLE")
    assert ended < CARTRIDGE_PACE.watch
    assert play(lambda at, presses: "FATAL ERROR" if presses else "SOME LOGO")[0].verdict == "failed"
    assert play(lambda at, presses: FLAT if presses else "SOME LOGO")[1] > CARTRIDGE_PACE.watch


def test_a_wordless_pass_is_less_certain():
    ruling, *_ = play(lambda at, presses: replace(DRAWN, rows=60 + presses))
    assert (ruling.verdict, ruling.certain) == ("booted", False)
    assert "answers the buttons" in ruling.reason


def test_a_scribble_over_the_consoles_logo_is_no_game():
    assert play(lambda at, _: "Nintendo" if at < 10 else DRAWN)[0].verdict == "console-only"
    assert play(lambda at, _: "Nintendo" if at < 10 else "MY OWN GAME")[0].verdict == "booted"


def test_an_installer_is_booted_and_gets_twenty_extra_minutes_at_most():
    ruling, ended, advice = play(lambda *_: "Installing game data", pace=REAL_TIME)
    assert ruling.verdict == "booted"
    assert 1200 <= ended < 1220
    assert {step.action for step in advice[:-1]} == {"more-time"}
    failing = play(
        lambda at, _: "Installing game data" if at < 300 else "Installation failed", pace=REAL_TIME
    )
    assert failing[0].verdict == "failed"


def test_compiling_shaders_buys_time_but_no_verdict():
    def then(after):
        return play(lambda at, _: "Compiling shaders" if at < 400 else after, pace=REAL_TIME)[0].verdict

    assert (then("PRESS START"), then(FLAT), then("Compiling shaders")) == ("booted", "black", "too-slow")


def test_a_retest_can_be_made_to_watch_longer():
    patient = replace(CARTRIDGE_PACE, at_least=40)
    assert (
        play(lambda at, _: "PRESS START" if at < 35 else "FATAL ERROR", pace=patient)[0].verdict == "failed"
    )


@pytest.mark.parametrize(
    ("ending", "verdict", "fault"),
    [(End.REFUSED, "failed", "copy"), (End.CRASHED, "failed", "unknown"), (End.SETUP, "untested", "setup")],
)
def test_an_emulators_end_outweighs_a_logo(ending, verdict, fault):
    ruling, *_ = play(lambda at, _: Ending(ending, "why") if at > 6 else "ACME PRESENTS")
    assert (ruling.verdict, ruling.fault) == (verdict, fault)


def test_a_game_that_quits_on_a_button_has_booted():
    ruling, *_ = play(lambda _, presses: Ending(End.EXITED) if presses else "PRESS ANY KEY", pace=REAL_TIME)
    assert ruling.verdict == "booted"
    assert play(lambda at, _: Ending(End.EXITED) if at > 2 else "ACME PRESENTS")[0].verdict == "failed"


def test_an_unconfirmed_log_phrase_is_a_hint_until_the_user_confirms_it():
    line = "SYS: Emulation has been frozen!"
    options = {"emulator": "rpcs3", "log": lambda at: (line,) * (at == 3)}
    ruling, *_ = play(lambda *_: FLAT, **options)
    assert (ruling.verdict, ruling.hints) == ("black", (line,))
    ruling, ended, _ = play(lambda *_: FLAT, rows=[replace(row, confirmed=True) for row in ROWS], **options)
    assert (ruling.verdict, ruling.words, ended) == ("failed", line, 3)


SCREENS = st.sampled_from([FLAT, None, NOISE, DRAWN, "Nintendo", "SOME WORDS", "PRESS START", "FATAL ERROR"])


@given(st.lists(SCREENS, min_size=1, max_size=8), st.integers(1, 6))
def test_every_test_ends_and_booted_needs_a_picture_of_the_games_own(screens, seconds_each):
    def screen(at, _):
        return screens[min(int(at - 1) // seconds_each, len(screens) - 1)]

    ruling, ended, advice = play(screen)
    assert ended <= CARTRIDGE_PACE.longer_look + CARTRIDGE_PACE.answer
    assert ruling.code != "other"
    assert ruling.verdict != "booted" or screen(advice[-1].proof + 1, 0) not in (FLAT, None, NOISE)
