"""Our parsers as fuzz targets. Each takes a file, and raises only if it gives neither result nor refusal."""

import base64
import gzip
import json
import math
import os
import shutil
import sys
import traceback
import warnings
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import httpx
from support import fuzz_emulators, fuzz_flatpaks, fuzz_front_ends, fuzz_logs, fuzz_patches
from support import fuzz_samples as samples
from support.arcade import put_set
from support.archives import zip_of
from support.discs import saved
from support.other_files import pico_8_picture

import bootproof
from bootproof.agent import seen_lines
from bootproof.agent.running import Sighting
from bootproof.emulators.bundles import read_bundle
from bootproof.emulators.firmware import FirmwareCheck
from bootproof.emulators.flatpak.installations import read_key_file
from bootproof.emulators.libretro.consoles import load_consoles
from bootproof.emulators.libretro.core_info import find_info
from bootproof.emulators.libretro.cores import load_core_rows
from bootproof.emulators.libretro.retroarch import RetroArch
from bootproof.emulators.standalone.controllers import controller_for, load_controller_rows
from bootproof.emulators.standalone.profiles import load_profiles
from bootproof.emulators.standalone.settings_copy import copy_settings
from bootproof.fleet import remote_test
from bootproof.identity import names, serials
from bootproof.identity.achievements import transport
from bootproof.identity.achievements.lists import documents, read_saved
from bootproof.identity.achievements.service import Service
from bootproof.identity.folders import load_labels
from bootproof.identity.lists.fields import MAX_FIELD, ListError
from bootproof.identity.lists.reader import read_list
from bootproof.identity.near.differences import between
from bootproof.identity.near.keys import search_keys
from bootproof.identity.near.scoring import compare
from bootproof.judge.logs import LogPhrases
from bootproof.judge.meaning_words import load_vocabulary
from bootproof.judge.phrases import ScreenPhrases, load_phrase_rows
from bootproof.media import examine, walk
from bootproof.media.archives import faults
from bootproof.media.discs import packed
from bootproof.media.discs.chd import hunks
from bootproof.media.discs.chd.codecs import CODECS
from bootproof.media.folders.signatures import load_signatures
from bootproof.media.game_files import parts_of
from bootproof.media.launch import launchable
from bootproof.model import wire
from bootproof.model.errors import BootproofError
from bootproof.model.fingerprints import Reference, Title
from bootproof.model.games import Game
from bootproof.model.inputs import STEP_FRAMES
from bootproof.model.media import Entry, Kind, Medium
from bootproof.model.problems import MediumError
from bootproof.model.settings import Settings
from bootproof.model.systems import Systems
from bootproof.model.text import decode_text
from bootproof.services.admin.configure import change_setting
from bootproof.services.antivirus.scanners import read_clamav, read_defender
from bootproof.services.collection.identify import identify
from bootproof.services.collection.recognition import files as library_files
from bootproof.services.collection.recognition import messages
from bootproof.services.collection.records import record
from bootproof.services.exports.es_de import write_es_de
from bootproof.services.exports.gamelist import Gamelist
from bootproof.services.exports.own_notes import OwnNotes
from bootproof.services.exports.pegasus import read_blocks
from bootproof.services.exports.playlist import read_playlist
from bootproof.services.exports.sync import request
from bootproof.services.exports.sync.layouts import load_layouts
from bootproof.services.exports.sync.saved_list import SavedList
from bootproof.services.exports.written_files import ForeignFileError, WrittenFiles
from bootproof.services.references.dats import add_lists
from bootproof.services.shelves.device_manifest import MANIFEST, Manifest
from bootproof.services.trials.play.inputs_file import read_inputs
from bootproof.services.trials.repair.missing import load_patterns, missing_in
from bootproof.services.workspace import open_workspace
from bootproof.web import sub_path

_SYSTEMS = Systems.load()
_PATTERNS = load_patterns(None)
_PROFILES = load_profiles(None)
_PHRASES = load_phrase_rows(None)
_SCREEN, _LOG = ScreenPhrases(_PHRASES), LogPhrases(_PHRASES)
_SOURCE = str(Path(bootproof.__file__).parent)
_SLIPS = (LookupError, TypeError, AttributeError, ArithmeticError, AssertionError, NameError, RecursionError)


@dataclass(frozen=True)
class Target:
    parse: Callable[[Path], None]
    samples: Callable[[], list[samples.Sample]]
    shared: tuple[str, ...] = ()
    """Patterns for more samples in ../shared."""

    def run(self, sample, data, folder):
        for name, content in (sample.beside | {sample.name: data}).items():
            saved(folder / "in" / name, content)
        try:
            self.parse(folder / "in" / sample.name)
        finally:
            shutil.rmtree(folder / "in")


def _raise(error):
    raise error


def _medium(path):
    """As `identify` reads it, but seeing through the places that turn any error into a problem."""
    hidden, damaged = [], faults.damaged

    def watch_decoders(cause):
        error = sys.exception()
        if isinstance(error, _SLIPS) and traceback.extract_tb(error.__traceback__)[-1].filename.startswith(
            _SOURCE
        ):
            hidden.append(error)
        return damaged(cause)

    with (
        patch.object(faults, "damaged", watch_decoders),
        patch.multiple(examine, unreadable=_raise, unforeseen=_raise),
    ):
        parts_of(path)
        media = examine.examine(Entry(path, "", named=True), _SYSTEMS, path.parent / "scratch")
    if hidden:
        raise hidden[0]
    for medium in media:
        assert medium.problems or medium.kind is not Kind.BROKEN, "broken without a reason"
        json.dumps(record(Game("", medium)))
        if medium.fingerprint:  # What one collector learns, another must be able to merge.
            reference = Reference("a" * 40, Title("A"), medium.fingerprint)
            messages.LibraryEntry.model_validate_json(messages.LibraryEntry.of(reference).model_dump_json())


def _launched(path):
    _medium(path)
    for medium in examine.examine(Entry(path, "", named=True), _SYSTEMS, path.parent / "scratch"):
        with suppress(MediumError), launchable(medium, _SYSTEMS, path.parent / "scratch") as ready:
            assert ready.exists()


class _AnyChecksum(int):
    def __ne__(self, other):
        return False


def _forged_disc(path):
    """As if every checksum had been made to fit, which no edit at random achieves."""
    with (
        patch.object(hunks, "crc_hqx", lambda *_: _AnyChecksum()),
        patch.object(packed, "zlib", SimpleNamespace(adler32=lambda _: _AnyChecksum())),
    ):
        _medium(path)


def _game_folder(path):
    _launched(next(folder for folder in path.parents if folder.name == "game"))


def _manifest(path):
    members = {path.name: path.read_bytes(), "a.d64": b"\xff" * 9, "b.d64": b"\xfe" * 9}
    _launched(saved(path.with_suffix(".rp9"), zip_of(members)))


def _chd_hunk(path):
    data = path.read_bytes()
    with suppress(MediumError):
        CODECS[path.name.encode()](data[2:], int.from_bytes(data[:2]) or 1)


def _pico_8_code(path):
    _medium(saved(path.with_suffix(".p8.png"), pico_8_picture(path.read_bytes()[:0x3D00])))


def _reference_list(path):
    with path.open("rb") as file, suppress(ListError):
        for release in read_list(file)[1]:
            names.name_of(release)
            assert all(dump.size is None or 0 <= dump.size < 2**63 for dump in release.dumps), (
                "size not storable"
            )


def _achievement_list(path):
    with suppress(BootproofError):
        read_saved(path)


def _name(path):
    text = path.read_bytes().decode(errors="surrogateescape")[:MAX_FIELD]
    for read in (names.parse_name, names.is_tosec, names.is_marked_bad, names.title_key, names.set_name):
        read(text)
    for system in (None, "psx", "gc", "saturn"):
        serials.serial_key(text, system)
        serials.serials_in_name(text, system)


def _library(path):
    for data in (gzip.compress(path.read_bytes(), 1), path.read_bytes()):
        with suppress(BootproofError):
            for reference in library_files.read(saved(path, data), "It"):
                search_keys(reference.content_key, reference.fingerprint)
                for ours in samples.references().values():
                    compare("", ours.fingerprint, reference)
                    between(ours.fingerprint, reference.fingerprint)


def _core_info(path):
    info = find_info("core", [path.parent], _SYSTEMS)
    assert set(info.systems) <= set(_SYSTEMS)
    assert not any(".." in name.split("/") or name.startswith("/") for name in info.required_firmware)


def _retroarch_settings(path):
    retroarch = RetroArch.find(str(path.parent))
    assert all(folder.is_absolute() for folder in (*retroarch.core_folders, retroarch.firmware_folder))
    retroarch.core_options("Core", path, "game")
    retroarch.playlist_cores()


def _deck_settings(path):
    bundle = read_bundle("Deck", path, "roms", "bios")
    assert not bundle or (bundle.roms.is_absolute() and bundle.bios.is_absolute() and bundle.command("check"))
    assert all(isinstance(value, str) for group in read_key_file(path).values() for value in group.values())


def _front_end_list(path):
    """What is added can be read back, after all that was there."""
    try:
        if path.suffix == ".xml":
            old = Gamelist(path.read_bytes())
            old.add("game", {"path": "./é&日.gb"})
            for entry in old.entries:
                old.set(entry, "name", "A")
                old.set(entry, "image", None)
            data = old.to_bytes()
        else:
            old = read_playlist(path.read_bytes())
            fields = ("path", "label", "core_path", "core_name", "crc32", "db_name")
            data = old.with_entries([dict.fromkeys(fields, "DETECT")])
    except ForeignFileError:
        return
    if path.suffix == ".xml":
        paths = [entry.path for entry in Gamelist(data).entries]
        assert paths == [*(entry.path for entry in old.entries), "./é&日.gb"]
    else:
        assert json.dumps(read_playlist(data).entries[:-1]) == json.dumps(old.entries)


def _device_file(path):
    """No record of a manifest leads out of the device."""
    data, root = path.read_bytes(), path.parent
    with suppress(BootproofError):
        saved(root / MANIFEST, data)
        for each in Manifest(root).records.values():
            assert all(root in Path(os.path.normpath(root / file.path)).parents for file in each.files)
        if path.suffix == ".toml":
            load_layouts(root)
        SavedList(path)
    read_blocks(data)
    OwnNotes(data, "", WrittenFiles())


def _repair_log(path):
    for missing in missing_in(decode_text(path.read_bytes()), _PATTERNS):
        assert not missing.path.startswith("/") and ".." not in missing.path.split("/"), "leaves the folder"


def _phrases(path):
    lines = decode_text(path.read_bytes()).split("\n")
    # A screen has room for no more.
    list(_SCREEN.matches([line[:300] for line in lines[:60]]))
    for read in (_LOG.deciding, _LOG.says_preparing, _LOG.hints):
        read(lines[:2000])
    _LOG.fatal_flood([lines])


def _workspace(path):
    """A new home each time, whose catalogue is copied since making one takes longer than the parser."""
    scratch = next(folder for folder in path.parents if folder.name == "in")
    saved(scratch / ".home/catalogue.sqlite", _empty_catalogue(scratch / ".empty"))
    # An installed MAME's own list would be indexed for each input.
    saved(scratch / ".home/emulators.toml", '[mame]\nprograms = "absent-program"')
    return open_workspace(scratch / ".home")


@cache
def _empty_catalogue(home):
    with open_workspace(home):
        pass
    return (home / "catalogue.sqlite").read_bytes()


def _stored_list(path):
    """Through the catalogue, and on to the games that the list names."""
    games = [saved(path.parent / "roms" / name, b"a") for name in ("gb/Moon (USA).gb", "nes/a.nes")]
    games.append(put_set(path.parent / "roms/mame/a.zip", "a.6e"))
    with _workspace(path) as workspace:
        list(add_lists(workspace, [path]))
        json.dumps(list(map(record, identify(workspace, games))))


def _tree(path):
    root = path.with_name("tree")
    root.mkdir()
    for name in os.fsdecode(path.read_bytes()).split("\n")[:8]:
        with suppress(OSError, ValueError):
            saved(root.joinpath(*(step for step in name.split("/")[:9] if step != "..")), b"MZ" + bytes(99))
    with (
        _workspace(path) as workspace,
        patch.object(examine, "unforeseen", _raise),
        patch.object(walk, "unforeseen", _raise),
    ):
        json.dumps(list(map(record, identify(workspace, [root]))))


def _table(path):
    home = path.parent
    with suppress(BootproofError):
        match path.stem:
            case "settings":
                json.dumps(Settings.load(home).as_shown())
                assert change_setting(home, "jobs", "3").jobs == 3
            case "systems":
                list(examine.examine(Entry(path, "", named=True), Systems.load(home), home))
            case "folders":
                examine.examine(Entry(home, "", named=True), _SYSTEMS, home, load_signatures(home))
            case "phrases":
                rows = load_phrase_rows(home)
                list(ScreenPhrases(rows).matches(["Press start"]))
                LogPhrases(rows).deciding(["Failed to load content"])
            case "missing":
                missing_in("missing game data a.b", load_patterns(home))
            case "firmware":
                FirmwareCheck(home).inspect(saved(home / "disksys.rom", bytes(range(256)) * 32), "fds")
            case "consoles":
                load_consoles(home)
            case "meanings":
                load_vocabulary(home)
            case "controllers":
                controller_for(load_controller_rows(home), "wii", "RMCE01", "A")
            case "layouts":
                load_layouts(home)
            case "es_de_emulators":
                write_es_de([], home, WrittenFiles(), home)
            case other:
                {"cores": load_core_rows, "emulators": load_profiles, "releases": load_labels}[other](home)


def _emulator_settings(path):
    for profile in _PROFILES.values():
        for name in profile.files:
            saved(path.parent / profile.id / name, path.read_bytes())
        copy_settings(profile, None, path.parent / profile.id, {}, None)


def _wire_message(path):
    kind = getattr(wire, path.name)
    try:
        message = kind.decode(path.read_bytes())
    except ValueError:
        return
    assert kind.decode(message.encode()) == message


def _frame(path):
    """With the checksum of each chunk made to fit."""
    data, at = bytearray(path.read_bytes()), 8
    while (end := at + 8 + int.from_bytes(data[at : at + 4])) + 4 <= len(data):
        data[end : end + 4] = zlib.crc32(data[at + 4 : end]).to_bytes(4)
        at = end + 4
    with suppress(remote_test.OutOfTurnError), warnings.catch_warnings(action="ignore"):
        remote_test._picture(base64.b64encode(data).decode())


def _service_answer(path):
    with suppress(BootproofError):
        answer = documents(path.read_bytes())[0]
        service = Service(SimpleNamespace(get=lambda *_, **__: answer), "http://127.0.0.1", "key")
        for ask in (service.accepted_dumps, service.all_dumps, service.rejected_dumps):
            with suppress(BootproofError):
                ask(1)


def _headers(path):
    """Of a proxy, and of a service that asks for a pause."""
    value = path.read_bytes()
    scope = {"headers": [(sub_path.HEADER.encode(), value)]}
    assert not set(sub_path.prefix_of(scope)) & set('"<>\\;:\r\n'), "it is put into pages and headers"
    assert 0 <= transport._retry_after(httpx.Response(429, headers=[(b"Retry-After", value)])) < math.inf


def _typed_value(path):
    """What a sync is asked for."""
    text = os.fsdecode(path.read_bytes())
    with suppress(BootproofError):
        assert request.size_in_words(request.size_in_bytes(text))
    for read in (request.languages_in, request.regions_in):
        with suppress(BootproofError):
            assert read(read([text])) == read([text])


def _command_line(path):
    words = tuple(os.fsdecode(path.read_bytes()).split("\0")[:100])
    for profile in _PROFILES.values():
        sighting = Sighting(1, "A", profile, path, words, path.parent)
        for place, named in list(seen_lines.named_paths(sighting))[:2]:
            if line := seen_lines.seen_line(sighting, place, named):
                assert line.decode(line.encode()) == line


def _scanner_report(path):
    output = path.read_bytes().decode(errors="replace")
    for finding in (read_clamav(1, output), read_defender(2, output, "a")):
        assert finding.threat or finding.gap, "taken for clean"


def _play_inputs(path):
    with suppress(BootproofError):
        steps = read_inputs(path, Game("", Medium(path, Kind.CARTRIDGE, content_key="key")))
        assert all(sum(frames for _, frames in step) == STEP_FRAMES for step in steps)


TARGETS = {
    "play-inputs": Target(_play_inputs, samples.play_inputs),
    "dats": Target(
        _reference_list, samples.reference_lists, ("media/dats/homebrew/*Cube.dat", "media/dats/orig*/*")
    ),
    "achievements": Target(_achievement_list, samples.achievement_lists),
    "names": Target(_name, samples.names),
    "sheets": Target(_medium, samples.sheets),
    "ecm": Target(_medium, samples.ecm_images),
    "disc-images": Target(
        _medium, samples.disc_images, ("media/discs/synthetic/*.[bi][is][no]", "media/discs/psp/*.iso")
    ),
    "packed-discs": Target(
        _medium, samples.packed_discs, ("media/igir/c[hs][do]/*", "media/discs/ps[1p]/*.[cp][hsb][dop]")
    ),
    "forged-discs": Target(_forged_disc, samples.packed_discs, ("media/igir/chd/*", "media/discs/ps1/*.chd")),
    "rare-discs": Target(_medium, samples.rare_discs),
    "old-images": Target(_medium, samples.old_images),
    "chd-codecs": Target(_chd_hunk, samples.chd_hunks),
    "cartridges": Target(_launched, samples.cartridges),
    "floppies": Target(
        _medium, samples.floppies_and_tapes, ("media/c64/*.[dt]64", "media/amiga/adf/test?fs.adf")
    ),
    "other-files": Target(_launched, samples.other_files),
    "pico-8-code": Target(_pico_8_code, samples.pico_8_code),
    "rp9": Target(_manifest, samples.manifests),
    "archives": Target(_launched, samples.packed_files, ("media/igir/*/one*", "media/igir/*/fizz*")),
    "rare-archives": Target(_launched, samples.rare_packed_files, ("media/amiga/dms/rle_small.dms",)),
    "volumes": Target(_launched, samples.volumes),
    "patches": Target(fuzz_patches.apply, fuzz_patches.patches),
    "renaming-inside": Target(fuzz_patches.rename_inside, fuzz_patches.naming_files),
    "library": Target(_library, samples.libraries),
    "core-info": Target(_core_info, samples.core_infos),
    "retroarch": Target(_retroarch_settings, samples.retroarch_settings),
    "deck": Target(_deck_settings, samples.deck_settings),
    "front-ends": Target(_front_end_list, samples.front_end_lists),
    "devices": Target(_device_file, samples.device_files),
    "repair-logs": Target(_repair_log, samples.logs),
    "phrases": Target(_phrases, samples.logs),
    "stored-dats": Target(_stored_list, samples.reference_lists),
    "folders": Target(_game_folder, samples.game_folders),
    "trees": Target(_tree, samples.trees),
    "tables": Target(_table, samples.tables),
    "emulator-settings": Target(_emulator_settings, samples.emulator_settings),
    "wire": Target(_wire_message, samples.wire_messages),
    "frames": Target(_frame, samples.frames),
    "service-answers": Target(_service_answer, samples.service_answers),
    "command-lines": Target(_command_line, samples.command_lines),
    "scanners": Target(_scanner_report, samples.scanner_reports),
    "saved-states": Target(fuzz_emulators.read_state, fuzz_emulators.saved_states),
    "load-options": Target(fuzz_emulators.choose_options, fuzz_emulators.atari_media),
    "firmware": Target(fuzz_emulators.inspect_firmware, fuzz_emulators.firmware),
    "starter-scripts": Target(fuzz_emulators.follow_script, fuzz_emulators.starter_scripts),
    "scummvm-answers": Target(fuzz_emulators.read_scummvm_answer, fuzz_emulators.scummvm_answers),
    "mame-lists": Target(fuzz_emulators.read_mame_list, fuzz_emulators.mame_lists),
    "meanings": Target(fuzz_emulators.read_screen, fuzz_emulators.screens),
    "disc-conversion": Target(fuzz_emulators.convert_disc, fuzz_emulators.discs_to_convert),
    "core-archives": Target(fuzz_emulators.unpack_core, fuzz_emulators.core_archives),
    "installations": Target(fuzz_emulators.read_installation, fuzz_emulators.installations),
    "folder-settings": Target(fuzz_emulators.read_folder_setting, fuzz_emulators.folder_settings),
    "arcade-logs": Target(fuzz_logs.read_arcade_log, fuzz_logs.arcade_logs),
    "core-logs": Target(fuzz_logs.format_log_call, fuzz_logs.log_calls),
    "flatpaks": Target(fuzz_flatpaks.read_description, fuzz_flatpaks.descriptions),
    "handover": Target(fuzz_emulators.hand_over, fuzz_emulators.games_to_hand_over),
    "headers": Target(_headers, samples.headers),
    "renamed-in-lists": Target(fuzz_front_ends.follow_renames, fuzz_front_ends.lists_of_paths),
    "typed-values": Target(_typed_value, samples.typed_values),
    "mixer": Target(fuzz_logs.read_mixer_streams, fuzz_logs.mixer_streams),
    "places": Target(fuzz_front_ends.read_places, fuzz_front_ends.places),
}
