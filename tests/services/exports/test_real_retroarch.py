"""RetroArch itself opens an exported playlist, shows the thumbnail and starts the game."""

import time
from contextlib import closing
from pathlib import Path

import pytest
from support.archives import zip_of
from support.cartridges import title_screen
from support.cli import games_by_name, put
from support.lists import game, logiqx
from support.standalone import eventually, needs

from bootproof.emulators.standalone.command import Command
from bootproof.emulators.standalone.displays import private_display
from bootproof.emulators.standalone.keys import KEYS
from bootproof.emulators.standalone.processes import start_tree
from bootproof.model.observations import ReadingDepth
from bootproof.plumbing.launcher.view import View, desktop_files
from bootproof.screen.reader import ScreenReader

CORE = next(Path("/usr/lib").glob("*/libretro/gambatte_libretro.so"), None)
NAME = "Tom & Jerry: Why? (USA)"
SWITCHED_OFF = """
    audio_enable pause_nonactive config_save_on_exit history_list_enable video_font_enable menu_enable_widgets
    gamemode_enable suspend_screensaver_enable menu_mouse_enable network_cmd_enable network_remote_enable
    netplay_public_announce netplay_nat_traversal cheevos_enable discord_allow network_on_demand_thumbnails
    menu_show_online_updater menu_show_load_core menu_show_load_content menu_show_load_disc
    content_show_favorites content_show_history content_show_images content_show_music content_show_video
    content_show_netplay content_show_explore content_show_add content_show_contentless_cores
    menu_show_dump_disc menu_timedate_enable menu_show_sublabels menu_core_enable menu_battery_level_enable
"""
SETTINGS = dict.fromkeys(SWITCHED_OFF.split(), "false") | {
    "video_driver": "gl",
    "input_driver": "x",
    "audio_driver": "null",
    "menu_driver": "rgui",
    "video_fullscreen": "false",
    "video_scale": "2",
    "content_show_add_entry": "0",
    "menu_thumbnails": "2",
    "rgui_inline_thumbnails": "true",
    "menu_scroll_delay": "999",
    "menu_ticker_speed": "0",
    "libretro_info_path": "/usr/share/libretro/info",
}


def configure(folder):
    put(folder / "cores" / CORE.name, CORE.read_bytes())
    folders = {"playlist_directory": "lists", "thumbnails_directory": "art", "libretro_directory": "cores"}
    settings = SETTINGS | {key: folder / name for key, name in folders.items()}
    return put(folder / "retroarch.cfg", "".join(f'{key} = "{value}"\n' for key, value in settings.items()))


def white_share(picture):
    return sum(picture.convert("L").histogram()[230:]) / (picture.width * picture.height)


@needs("retroarch")
@pytest.mark.skipif(not CORE, reason="needs libretro-gambatte")
def test_retroarch_shows_the_thumbnail_and_starts_the_game(collector, tmp_path):
    collector.adds(logiqx("Nintendo - Game Boy", game(NAME, title_screen())))
    members = {"first.gb": title_screen("OTHER"), "tom.gb": title_screen()}
    games_by_name("check", put(tmp_path / "roms/gb/both.zip", zip_of(members)))
    config = configure(tmp_path / "retroarch")
    collector.run("export", "retroarch", "--to", config.parent, "--booted")
    reader = ScreenReader()

    with private_display(tmp_path) as desktop:
        environment = {"HOME": str(tmp_path / "account"), **desktop.access.environment}
        view = desktop.access.added_to(View(tmp_path, desktop_files()))
        command = Command(("retroarch", "--config", str(config)), tmp_path, environment, view, offline=True)
        with closing(start_tree(command)) as retroarch:

            def screen():
                return eventually(lambda: desktop.capture(retroarch.pids()))[-1].picture

            def press(key):
                """Again if a busy machine lost it between two frames."""
                before = screen()
                for _ in range(5):
                    desktop.press(retroarch.pids(), KEYS[key])
                    deadline = time.monotonic() + 4
                    while time.monotonic() < deadline:
                        time.sleep(0.2)
                        if screen() != before:
                            return
                pytest.fail(f"{key} does nothing: {retroarch.output.text()}")

            eventually(lambda: screen().getbbox())
            assert white_share(screen()) < 0.05
            for key in ("Return", "Return"):  # Playlists, Game Boy.
                press(key)
            eventually(lambda: white_share(screen()) > 0.08)
            press("Down")
            eventually(lambda: white_share(screen()) > 0.08)
            press("Return")
            eventually(lambda: white_share(screen()) > 0.08)
            screen().save(tmp_path / "thumbnail.png")
            for key in ("Return", "Return", "Return"):  # Run, the one core that suits it, Run.
                press(key)
            eventually(lambda: white_share(screen()) > 0.5)
            eventually(lambda: "MY GAME" in [line.text for line in reader.read(screen(), ReadingDepth.FULL)])
            screen().save(tmp_path / "started.png")
