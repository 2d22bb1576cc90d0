"""Fuzz targets for what programs print: arcade emulators, a core that wants a line formatted, and `pactl`."""

import struct
from types import SimpleNamespace
from unittest.mock import patch

from support.fuzz_samples import named

from bootproof.emulators.arcade import cores, mame
from bootproof.emulators.libretro.host import core_log
from bootproof.emulators.log_tail import KEPT_BYTES
from bootproof.emulators.standalone import sound
from bootproof.model.observations import End

_TEXT = b"a core's text"
_MARK = 'bootproof.test = "ours"'


def arcade_logs():
    """MAME's are named after its exit status."""
    searched = "[FBNeo] Searching all possible locations for romset a\n"
    return named(
        {
            "lacking": searched + "[FBNeo] ROM at index 0 with name a.6e and CRC 0x0000000a is required\n",
            "started": searched + "[FBNeo] Driver a was successfully started\n",
            "faulty": "[FBNeo] This romset is marked as not working\nFailed initializing driver\n",
            "2": "a.6e NOT FOUND (tried in a b)\nb.6f NOT FOUND (NO GOOD DUMP KNOWN)\n",
            "3": "bwrap: Can't find source path\nFatal error: Device a failed\n",
        }
    )


def read_arcade_log(path):
    text = path.read_bytes()[-KEPT_BYTES:].decode(errors="replace")
    if path.name.isdigit():
        session = mame._MameSession.__new__(mame._MameSession)
        vars(session).update(
            _process=SimpleNamespace(wait=lambda: int(path.name)),
            _log=SimpleNamespace(text=lambda: text, wait_for_end=lambda: None),
            _mame=SimpleNamespace(name="MAME"),
            _name="a",
            _is_running=False,
        )
        session._ended().detail.encode()
        return
    with patch.multiple(cores, _LOG_SECONDS=0, _SETTLING_SECONDS=0):
        ending = cores._refusal(SimpleNamespace(log=lambda: text), "FBNeo", "a")
    assert bool(ending) != ("was successfully started" in text)
    if ending and ending.kind is End.REFUSED:
        assert all(name in text for name in ending.detail.split("\n"))


def log_calls():
    """A format, a zero, and the words that follow it in the call."""
    calls = {
        b"%s: %d of %5lu, %#06llx %c%%\n": (1, 2**64 - 1, 7, 255, 65),
        b"%-*.*s|%.3s|%I64d|%hhu|%zu|%p": (9, 4, 1, 0, 2**63, 300, 5, 4096),
        b"%f %+10.2e %G %Lf %n": (0x3FF8 << 48, 0x7FF8 << 48, 0xFFF0 << 48, 1),
    }
    packed = (template + b"\0" + struct.pack(f"<{len(words)}Q", *words) for template, words in calls.items())
    return named({str(number): call for number, call in enumerate(packed)})


def format_log_call(path):
    """Any address leads to one text, since a wrong one is the core's own crash."""
    template, _, rest = path.read_bytes().partition(b"\0")
    words = [int.from_bytes(rest[at : at + 8], "little") for at in range(0, 8 * core_log._WORDS, 8)]

    def string_at(address, size=None):
        return (_TEXT[address % 16 :] + b"\0")[:size] if size is not None else _TEXT[address % 16 :]

    for reachable in (True, False):
        with patch.multiple(core_log, string_at=string_at, _FRACTIONS_ARE_WORDS=reachable):
            line = core_log.formatted(template, iter(words))
        assert line == template or b"%" in template


def mixer_streams():
    stream = "Sink Input #{}\n\tMute: no\n\tProperties:\n\t\t{}\n"
    return named({"streams": stream.format(7, 'media.name = "A song"') + stream.format(8, _MARK)})


def read_mixer_streams(path):
    """Only a stream's number may reach the command line that mutes it."""
    listing, silencer = path.read_bytes().decode(errors="replace"), sound.PulseSilencer()
    silencer._mark = _MARK
    with patch.object(sound, "_pactl", return_value=listing) as pactl:
        silencer._mute_streams()
    assert all(call.args[1].isdigit() for call in pactl.call_args_list[1:])
