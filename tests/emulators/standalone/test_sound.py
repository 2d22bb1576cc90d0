import json
import os
import subprocess
import tempfile
from dataclasses import dataclass

import pytest
from support.standalone import eventually, needs, ready, write_profile

from bootproof.emulators.standalone.mute_journal import MuteJournal

PLAY = ["pacat", "--client-name=Emulator", "/dev/zero"]


def pactl(*arguments):
    return subprocess.run(["pactl", *arguments], capture_output=True, text=True)


def streams():
    return json.loads(pactl("-f", "json", "list", "sink-inputs").stdout)


def normal_launch_is_muted(sink, *, then_mute=False):
    eventually(lambda: not streams())
    with subprocess.Popen([*PLAY, f"--device={sink}"]) as player:
        try:
            (stream,) = eventually(streams)
            if then_mute:
                pactl("set-sink-input-mute", str(stream["index"]), "1")
            return stream["mute"]
        finally:
            player.terminate()


@pytest.fixture
def pulseaudio(monkeypatch):
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("PULSE_SERVER", f"unix:{folder}/socket")
        modules = [f"native-protocol-unix socket={folder}/socket", "stream-restore"]
        modules += [f"null-sink sink_name={name}" for name in ("speaker", "headset")]
        command = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        command += [f"--load=module-{module}" for module in modules]
        with subprocess.Popen(command, env=os.environ | {"XDG_RUNTIME_DIR": folder}) as server:
            try:
                eventually(lambda: "headset" in pactl("list", "short", "sinks").stdout)
                yield
            finally:
                server.terminate()


@needs("pulseaudio", "pactl", "pacat")
@pytest.mark.usefixtures("pulseaudio")
def test_a_test_is_muted_and_leaves_the_users_sound_as_it_was(home, tmp_path_factory):
    write_profile(home, "mine", systems="nes", programs=PLAY[0], arguments=PLAY[1:])

    def run_test():
        eventually(lambda: not streams())
        with ready(home).start(home / "game.nes", tmp_path_factory.mktemp("test")):
            eventually(lambda: [stream["mute"] for stream in streams()] == [True])

    run_test()
    assert not normal_launch_is_muted("speaker")
    assert not normal_launch_is_muted("headset", then_mute=True)
    run_test()
    assert normal_launch_is_muted("speaker")


@dataclass
class Session:
    device: str
    muted: bool = False
    program: str = "emulator.exe"
    pid: int = 1


def test_the_journal_outlives_a_crash_and_lifts_each_device_when_it_plays(tmp_path):
    speaker, headset = Session("speaker"), Session("headset")
    MuteJournal(tmp_path).mute([speaker, headset])
    assert speaker.muted and headset.muted
    MuteJournal(tmp_path).lift([speaker])
    assert (speaker.muted, MuteJournal(tmp_path).is_empty) == (False, False)
    MuteJournal(tmp_path).lift([headset])
    assert (headset.muted, MuteJournal(tmp_path).is_empty) == (False, True)


def test_the_journal_never_lifts_the_users_own_mute(tmp_path):
    journal, ours = MuteJournal(tmp_path), Session("speaker")
    theirs = [Session("headset", muted=True), Session("speaker", muted=True, program="other.exe")]
    journal.mute([ours, theirs[0]])
    journal.lift([ours, *theirs])
    ours.muted = True  # by the user, later
    journal.lift([ours])
    assert all(session.muted for session in (ours, *theirs))
