"""The agent with the real server, and seen command lines in real emulators."""

from pathlib import Path

from support.behaviours import cartridge
from support.cartridges import title_screen
from support.cli import put
from support.fleet import Site, until
from support.standalone import dos_program, game_for, needs, ready, watch

import bootproof
from bootproof.agent.running import Sighting
from bootproof.agent.seen_lines import as_seen, seen_line
from bootproof.demo import gameboy
from bootproof.demo.scenes import DemoScene
from bootproof.model.media import Kind
from bootproof.model.observations import End


def test_cartridges_are_judged_as_on_the_bench_and_an_unscanned_program_is_not_started(tmp_path):
    shelf = tmp_path / "shelf"
    put(shelf / "gb/-my game.gb", title_screen())
    # Its screen dies at an early press, so it is tested again without one.
    scenes = [DemoScene(["QUIET HARBOUR", "", "A TALE OF THE SEA"], until_start=True), DemoScene()]
    harbour = put(shelf / "gb/harbour.gb", gameboy.cartridge(scenes))
    colour = put(shelf / "gb/colour.gb", cartridge("THIS GAME IS ONLY FOR GAME BOY COLOR", unless="gbc"))
    put(shelf / "dos/hop/HOP.COM", dos_program("PRESS START", stays=True))
    put(tmp_path / "tv/settings.toml", f"virus_signatures = '{tmp_path / 'absent'}'")
    put(tmp_path / "tv/emulators.toml", "[mine]\nsystems = 'dos'\nprograms = 'true'\n")
    with Site(tmp_path, settings="lease = 20") as site:
        site.serve("--no-bench")
        refused = site.run("agent", "--server", site.url, "--always", on="other", BOOTPROOF_TOKEN="stale")
        assert refused.returncode == 2 and "refuses the token" in refused.stderr
        site.agent("tv")
        site.request(shelf, machine="tv")
        log, names = (tmp_path / "tv.log").read_text, ("-my game.gb", harbour.name, colour.name)
        until(
            lambda: (
                "not scanned for viruses" in log() and all(site.games()[name]["verdict"] for name in names)
            )
        )
        game, repeated, switched = map(site.games().get, names)
    assert (game["verdict"], game["machine"], Path(game["picture"]).is_file()) == ("booted", "tv", True)
    assert switched["verdict"] == "booted" and "It needs the core option" in switched["reason"]
    assert "Testing hop" not in log()
    assert log().count(f"Testing harbour.gb in {repeated['opinions'][0]['emulator']}.") == 2
    assert [repeated["opinions"]] == [each["opinions"] for each in bootproof.check(harbour)]


@needs("dosbox")
def test_a_seen_dos_line_runs_on_a_copy_and_ends_with_its_program(home, tmp_path):
    program = put(tmp_path / "hop/HOP.COM", dos_program("BYE", stays=False))
    usual = ready(home, "dosbox", game_for("dos", Kind.FOLDER, program="HOP.COM"))
    sighting = Sighting(1, "DOSBox", usual.plan.profile, usual.plan.program, ("HOP.COM",), program.parent)
    (folder := tmp_path / "test").mkdir()
    with as_seen(usual, seen_line(sighting, 0, program)).start(program.parent, folder) as session:
        assert watch(session, lambda snapshot: snapshot.ending)[-1].ending.kind is End.EXITED
    assert (folder / "game/SAVE.DAT").exists() and not program.with_name("SAVE.DAT").exists()
