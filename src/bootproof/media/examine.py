"""From an entry to the media in it."""

import io
import os
from collections.abc import Container, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from bootproof.media import achievement_hashes, pico8, playstation_programs, unsupported
from bootproof.media.arcade import are_chips, board_of, chip_set, may_be_chips, set_by_directory
from bootproof.media.archives import unpacked
from bootproof.media.archives.destination import MAX_NESTING, Allowance, Destination, too_large
from bootproof.media.archives.faults import damaged
from bootproof.media.archives.formats import ARCHIVE_EXTENSIONS, WHOLE_ARCHIVE, ends_as_zip, format_of, unpack
from bootproof.media.clutter import is_clutter, is_picture_or_manual
from bootproof.media.complaints import (
    EMPTY,
    XML_DOCUMENT,
    failed_download,
    is_text,
    is_xml,
    unforeseen,
    unreadable,
)
from bootproof.media.discs import DISC_EXTENSIONS, SHEET_EXTENSIONS, is_disc
from bootproof.media.discs.chd import absent_parent
from bootproof.media.discs.locating import is_present, name_from
from bootproof.media.discs.opening import FOOTER_EXTENSIONS, has_footer, is_container
from bootproof.media.discs.sheets import read_playlist
from bootproof.media.discs.sources import FileSource
from bootproof.media.dms import DMS_MAGIC
from bootproof.media.files import examine_file, examine_unknown
from bootproof.media.folders.finding import Finder, listing
from bootproof.media.folders.programs import DOS, PROGRAM_EXTENSIONS, is_pc
from bootproof.media.folders.reading import examine_folder, examine_program
from bootproof.media.folders.signatures import Signature, shipped_signatures
from bootproof.media.game_files import GameFiles, can_be_listed, is_playlist
from bootproof.media.hashing import hash_bytes, hash_stream, read_chunks, sha1_of
from bootproof.media.images import examine_dms
from bootproof.media.scratch import private_folder
from bootproof.media.soft_patches import with_patches
from bootproof.media.sound_tapes import WAV, examine_sound, has_tapes
from bootproof.media.system_detection import ANY_SYSTEM, detect_system, extension_of
from bootproof.media.volumes import volumes_of
from bootproof.media.walk import walk_unpacked
from bootproof.media.whdload import as_whdload
from bootproof.model.media import Basis, Entry, Form, Kind, Medium
from bootproof.model.problems import Code, MediumError, Problem
from bootproof.model.replacing import replace
from bootproof.model.systems import System, Systems
from bootproof.model.text import printable

_HEAD_SIZE = 64 << 10
# An archive of this size is still in memory once it is unpacked, so its own hash costs no second read.
_MAX_HASHED_ARCHIVE = 64 << 20
# Notes and programs' data go by these extensions too, so text under them is no damaged game.
_ALSO_TEXT = (*ANY_SYSTEM, ".md")
_LHA_EXTENSIONS = (".lha", ".lzh")
_NO_GAME = Problem(Code.NOT_A_GAME, "The archive holds no files. Replace it with a good copy.")


def examine(
    entry: Entry,
    systems: Systems,
    scratch: Path,
    signatures: Sequence[Signature] = (),
    fingerprinted: Container[str] = (),
    content: bytes | None = None,
) -> tuple[Medium, ...]:
    """Bad input gives a medium of `Kind.BROKEN` and never an error; a note gives nothing, unless named.

    A cartridge whose SHA-1 is in `fingerprinted` gets no fingerprint. `content` is that of the entry's file,
    if it has no parts and has been read already.
    """
    finder = Finder(systems, signatures or shipped_signatures())
    media = _Examiner(systems, finder, scratch, systems.shelf_of(entry.path), fingerprinted).media(
        entry, content
    )
    return with_patches(entry, media, scratch)


@dataclass(frozen=True)
class _Examiner:
    systems: Systems
    finder: Finder
    scratch: Path
    shelf: System | None
    fingerprinted: Container[str]
    depth: int = 0
    allowance: Allowance | None = None
    archive: Path | None = None
    """Set for the folder that an archive was unpacked into, which has no name of its own."""
    listed: bool = False
    """A playlist names the file."""
    has_disks: bool = False
    """CHDs lie in a folder of the archive's name."""

    def media(self, entry: Entry, content: bytes | None = None) -> tuple[Medium, ...]:
        try:
            if entry.problem:
                return (self._broken(entry.path, entry.problem),)
            return self._with_companions(entry) if entry.parts else self._read(entry, content)
        except MediumError as error:
            if self.depth and error.problem.code is Code.TOO_LARGE:
                raise
            return (self._broken(entry.path, error.problem),)
        except OSError as error:
            return (self._broken(entry.path, unreadable(error)),)
        except Exception as error:  # One file must not end a run through thousands.
            return (self._broken(entry.path, unforeseen(error)),)

    def _with_companions(self, entry: Entry) -> tuple[Medium, ...]:
        companions = list(filter(is_present, GameFiles().companions_of(entry.path)))
        # The disks in a folder of an archive's name make it an arcade game, if it holds chips.
        disks = [
            each for each in companions if each.suffix.lower() == ".chd" and each.parent != entry.path.parent
        ]
        media = replace(self, has_disks=bool(disks))._read(entry)
        of_disks = [medium for disk in disks for medium in self.media(Entry(disk, ""))]
        if disks and not all(_is_arcade_game(medium) for medium in media):
            return (*media, *of_disks)
        problems = tuple(
            replace(problem, message=f"{printable(disk.path.name)}: {problem.message}")
            for disk in of_disks
            for problem in disk.problems
            if problem.code is not Code.UNSUPPORTED
        )
        keys = [str(disk.content_key) for disk in of_disks]
        keys += [sha1_of(each) for each in companions if each not in disks]
        stamp = hash_bytes(" ".join(keys).encode()).sha1 if keys else None
        return tuple(
            replace(medium, folder_stamp=medium.folder_stamp or stamp, problems=(*medium.problems, *problems))
            for medium in media
        )

    def _playlist(self, path: Path) -> tuple[Medium, ...]:
        """What it lists, and one more medium that names what is absent."""
        if not (listed := read_playlist(path)):
            raise MediumError(Code.UNREADABLE, "The playlist names no disc. Correct or remove it.")
        files, inner = GameFiles(), replace(self, listed=True)
        present = [each for each in listed if can_be_listed(each) and is_present(each)]
        media = [medium for each in present for medium in inner.media(Entry(each, "", files.parts_of(each)))]
        # Lists of music lie on shelves too.
        if absent := [each for each in listed if not is_present(each) and not is_clutter(each.name)]:
            media.append(
                Medium(path, Kind.BROKEN, problems=tuple(_missing_disc(each, path) for each in absent))
            )
        return tuple(replace(medium, playlist=path) for medium in media)

    def _read(self, entry: Entry, content: bytes | None = None) -> tuple[Medium, ...]:
        path = entry.path
        if not entry.status and path.is_dir():
            game = self.finder.game_in(path, listing(path), self.shelf, entry.named)
            return (examine_folder(game, self.archive.stem if self.archive else path.name),) if game else ()
        with path.open("rb") if content is None else io.BytesIO(content) as file:
            return self._read_file(entry, file)

    def _read_file(self, entry: Entry, file: BinaryIO) -> tuple[Medium, ...]:
        path, extension, head = entry.path, extension_of(entry.path.name), file.read(_HEAD_SIZE)
        # Any file may end as these images do by chance, but a cartridge is no disc for that.
        in_footer = extension in (*DISC_EXTENSIONS, ".img") and has_footer(FileSource(file))
        is_archive = format_of(head) or ends_as_zip(path.name, file)
        if is_archive and self._is_a_package(extension):
            return (self._package(path, head),)
        if is_archive == "lha":
            return self._lha(entry, file)
        if is_archive or (entry.parts and extension != ".wbfs" and volumes_of(path)):
            return self._archive(entry, file)
        if head.startswith(DMS_MAGIC):
            return (examine_dms(path),)
        if problem := failed_download(head) if head else EMPTY:
            if entry.named or self._meant_as_game(path, bool(head)):
                return (self._broken(path, problem),)
            # On a shelf that we do not know, a failed download is still counted.
            return (examine_unknown(path),) if extension not in _ALSO_TEXT and not self.depth else ()
        if playstation_programs.is_program(path, head):
            return (playstation_programs.examine_playstation_program(path, head),)
        if pico8.may_be_cartridge(head) and (cartridge := pico8.examine_cartridge(path)):
            return (cartridge,)
        if extension == WAV and self.shelf and has_tapes(self.shelf):
            return (examine_sound(path, self.shelf),)
        wanted_as_program = extension in PROGRAM_EXTENSIONS and (entry.named or is_pc(self.shelf))
        if wanted_as_program and (program := examine_program(path)):
            return (program,)
        if is_playlist(path):
            return self._playlist(path)
        if (unread := unsupported.by_content(head)) and not (in_footer or is_container(head)):
            return (self._unsupported(path, unread),)
        if in_footer or is_disc(path, head) or (self.listed and extension in (".bin", ".img")):
            from bootproof.media.discs.examining import examine_disc

            disc = self._with_shelf_system(examine_disc(path, self.systems, self.scratch))
            return (replace(disc, absent_parent=absent_parent(path)) if disc.problems else disc,)
        return self._plain_file(entry, file, head)

    def _plain_file(self, entry: Entry, file: BinaryIO, head: bytes) -> tuple[Medium, ...]:
        path, extension = entry.path, extension_of(entry.path.name)
        if extension in _ALSO_TEXT and is_text(head):
            is_note = extension == ".md" or not (extension or self.depth)
            return (examine_unknown(path),) if entry.named or not is_note else ()
        if is_xml(head) and extension not in ARCHIVE_EXTENSIONS:
            # Themes and projects borrow extensions such as .stx; only on its shelf was it meant as a game.
            expected = self.shelf is not None and extension in self.shelf.extensions
            return (self._broken(path, XML_DOCUMENT) if expected else examine_unknown(path),)
        medium = examine_file(path, file, head, self.shelf, self.systems, self.fingerprinted)
        unread = unsupported.by_extension(extension) if medium.basis is not Basis.CONTENT else None
        if extension in _LHA_EXTENSIONS and self.shelf and medium.basis is not Basis.CONTENT:
            unread = unsupported.LHA
        if unread and self.shelf and unread.fits(self.shelf.id):
            return (self._unsupported(path, unread, medium),)
        if extension in ARCHIVE_EXTENSIONS | {".adz", ".rp9"} and medium.basis is not Basis.CONTENT:
            raise damaged(f"it does not start like a {extension} file")
        is_litter = medium.kind is Kind.OTHER and not self.depth and is_picture_or_manual(path.name, head)
        return () if is_litter and not entry.named else (medium,)

    def _unsupported(
        self, path: Path, found: unsupported.UnsupportedFormat, hashed: Medium | None = None
    ) -> Medium:
        """It is hashed whole, as some lists hold such files."""
        extension, shelf = extension_of(path.name), self.shelf.id if self.shelf else None
        system = unsupported.system_of(found, extension, shelf)
        basis = (Basis.FOLDER if system == shelf else Basis.EXTENSION) if system else None
        medium = hashed or examine_unknown(path)
        if system == "wii":
            medium = replace(medium, ra_hash=achievement_hashes.of_wii_channel(path))
        return replace(medium, kind=found.kind, system=system, basis=basis, problems=(found.problem,))

    def _meant_as_game(self, path: Path, has_content: bool) -> bool:
        extension = extension_of(path.name)
        if extension == ".md":
            return (has_content or self.shelf is not None) and not path.name.lower().startswith("readme")
        if extension in ANY_SYSTEM:
            return bool(extension) and self.shelf is not None
        if self.shelf and (unread := unsupported.by_extension(extension)):
            return unread.fits(self.shelf.id)
        return extension in {
            *ARCHIVE_EXTENSIONS,
            *SHEET_EXTENSIONS,
            *FOOTER_EXTENSIONS,
            *_LHA_EXTENSIONS,
            ".rp9",
        } or bool(self.systems.with_extension(extension))

    def _with_shelf_system(self, disc: Medium) -> Medium:
        """A disc that was unpacked has lost sight of its archive's shelf."""
        if disc.system or not self.depth or not self.shelf or self.shelf.dumps:
            return disc
        return replace(disc, system=self.shelf.id, basis=Basis.FOLDER)

    def _broken(self, path: Path, problem: Problem) -> Medium:
        detected = detect_system(None, extension_of(path.name), self.shelf, self.systems)
        if detected:
            return Medium(
                path, Kind.BROKEN, system=detected.system, basis=detected.basis, problems=(problem,)
            )
        system, basis = (self.shelf.id, Basis.FOLDER) if self.shelf else (None, None)
        return Medium(path, Kind.BROKEN, system=system, basis=basis, problems=(problem,))

    def _is_a_package(self, extension: str) -> bool:
        """An archive that its shelf's emulators open as it is, such as a `.jar`."""
        own = self.shelf.shelf_extensions if self.shelf and not self.shelf.chip_sets else ()
        return extension in own and extension not in (*ARCHIVE_EXTENSIONS, *_LHA_EXTENSIONS, ".dosz", ".rp9")

    def _package(self, path: Path, head: bytes) -> Medium:
        assert self.shelf
        with unpacked(path, self.scratch):  # For its checksums.
            medium = replace(
                examine_unknown(path), kind=Kind.PROGRAM, system=self.shelf.id, basis=Basis.FOLDER
            )
        is_arduboy = self.shelf.id == "arduboy" and format_of(head) == "zip"
        return replace(medium, ra_hash=achievement_hashes.of_arduboy_package(path) if is_arduboy else None)

    def _lha(self, entry: Entry, file: BinaryIO) -> tuple[Medium, ...]:
        """Amiga emulators open one as a hard disk, so it is a game whatever is inside."""
        try:
            media = self._archive(entry, file, is_lha=True)
        except MediumError as error:
            if error.problem.code is not Code.UNSUPPORTED:
                raise
            return (replace(self._unsupported(entry.path, unsupported.LHA), problems=(error.problem,)),)
        # On that shelf, any file without an extension would pass for a game.
        if all(m.kind is Kind.OTHER or (m.system, m.kind) == ("amiga", Kind.CARTRIDGE) for m in media):
            return (self._unsupported(entry.path, unsupported.LHA_OF_FILES),)
        return media

    def _archive(self, entry: Entry, file: BinaryIO, *, is_lha: bool = False) -> tuple[Medium, ...]:
        if self.depth == MAX_NESTING:
            raise too_large(f"is nested more than {MAX_NESTING} deep")
        board = board_of(entry.path, self.shelf, self.has_disks)
        if board and (chips := set_by_directory(entry.path, board, self.systems)):
            return (chips,)
        # The walk would have given it its further volumes as parts.
        alone = entry.status and not entry.parts
        allowance = self.allowance or (
            Allowance.for_size(entry.status.size)
            if alone and entry.status
            else Allowance.for_archive(entry.path)
        )
        inner = replace(self, depth=self.depth + 1, allowance=allowance, listed=False, has_disks=False)
        with private_folder(self.scratch) as folder:
            destination = Destination(folder, allowance)
            unpack(entry.path, destination, file if alone else None)
            broken = [self._broken(folder / name, problem) for name, problem in destination.faults.items()]
            files = sorted(path for path in folder.rglob("*") if path.is_file())
            if not files and not broken:
                return (self._broken(entry.path, _NO_GAME),)
            if is_lha and (installed := as_whdload(entry.path, files)):
                return (installed,)
            members = [
                medium
                for found in walk_unpacked(folder, self.finder, self.shelf, entry.named)
                for medium in inner._examine_member(folder, found, entry.path)
            ]
            from bootproof.media.rp9 import as_package, find_manifest

            manifest = find_manifest(folder)
            if manifest and (package := as_package(manifest, [*members, *broken])):
                return (_as_member(package, folder, entry.path),)
            if entry.named and not members and not broken:
                members = list(map(examine_unknown, files))
        if are_chips(members, board):
            if broken:
                return (self._broken(entry.path, broken[0].problems[0]),)
            return (chip_set(entry.path, board),)
        members = [_with_stored_name(medium, folder, destination.renamed) for medium in members]
        if not self.depth and not broken:
            members = _with_dos_hash(_with_archive_form(members, file), entry.path)
        found = tuple(_as_member(medium, folder, entry.path) for medium in (*members, *broken))
        if not (self.shelf or self.depth or broken) and may_be_chips(members):
            return (*found, chip_set(entry.path, None))
        return found

    def _examine_member(self, folder: Path, entry: Entry, archive: Path) -> tuple[Medium, ...]:
        """An archive of a whole collection has shelves of its own."""
        shelf = self.systems.shelf_of(entry.path.relative_to(folder)) or self.shelf
        return replace(self, shelf=shelf, archive=archive if entry.path == folder else None).media(entry)


def _is_arcade_game(medium: Medium) -> bool:
    return bool(medium.chips) and medium.kind is not Kind.OTHER and not medium.member


def _missing_disc(disc: Path, playlist: Path) -> Problem:
    name = printable(name_from(playlist, disc))
    return Problem(
        Code.MISSING_TRACK,
        f'A disc is missing: there is no "{name}" in the playlist\'s folder. '
        "Put it back, or correct its name in the playlist.",
    )


def _with_stored_name(medium: Medium, folder: Path, renamed: dict[str, str]) -> Medium:
    if not (name := renamed.get(medium.path.relative_to(folder).as_posix())):
        return medium
    message = (
        f"The archive calls it {name}, as it does another file, so one overwrites the other when it is "
        "unpacked. Pack them again under different names."
    )
    return replace(medium, problems=(*medium.problems, Problem(Code.SHARED_NAME, message)))


def _with_archive_form(members: list[Medium], archive: BinaryIO) -> list[Medium]:
    """An archive's own hash can stand for a game only if it holds no other."""
    games = [member for member in members if member.kind is not Kind.OTHER] or members[:1]
    if len(games) != 1 or games[0].kind in (Kind.BROKEN, Kind.FOLDER):
        return members
    if archive.seek(0, os.SEEK_END) > _MAX_HASHED_ARCHIVE:
        return members
    archive.seek(0)
    form = Form(WHOLE_ARCHIVE, hash_stream(read_chunks(archive)))
    return [replace(each, forms=(*each.forms, form)) if each is games[0] else each for each in members]


def _with_dos_hash(members: list[Medium], archive: Path) -> list[Medium]:
    """RetroAchievements knows a DOS game only as the zip that holds it."""
    games = [member for member in members if member.kind is not Kind.OTHER]
    if len(games) != 1 or games[0].system != DOS or games[0].kind is Kind.BROKEN:
        return members
    ra_hash = achievement_hashes.of_dos_archive(archive)
    return [replace(each, ra_hash=ra_hash) if each is games[0] else each for each in members]


def _as_member(medium: Medium, folder: Path, archive: Path) -> Medium:
    if medium.path == folder:
        return replace(medium, path=archive)
    name = medium.path.relative_to(folder).as_posix()
    return replace(
        medium,
        path=archive,
        member=f"{name}/{medium.member}" if medium.member else name,
        playlist=archive if medium.playlist else None,
    )
