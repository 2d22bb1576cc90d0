"""From a medium, however it is stored, to a path that an emulator can open."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from bootproof.media.arcade_launch import laid_out
from bootproof.media.archives.destination import Allowance, Destination
from bootproof.media.archives.formats import SIGNATURE_SIZE, WHOLE_ARCHIVE, format_of, unpack
from bootproof.media.cartridges import MAX_CARTRIDGE_SIZE, READERS, read_dump
from bootproof.media.complaints import unreadable
from bootproof.media.dms import DMS_MAGIC, unpack_dms
from bootproof.media.floppy_sets import is_first_floppy, later_floppies
from bootproof.media.folders.companions import companions_in
from bootproof.media.game_files import subchannel_files
from bootproof.media.hashing import read_chunks
from bootproof.media.launch_companions import files_beside, may_be_part_of
from bootproof.media.linking import link_or_copy
from bootproof.media.patches.beside import patched_copy
from bootproof.media.reheading import runnable
from bootproof.media.scratch import private_folder, write_file
from bootproof.media.system_detection import ANY_SYSTEM, extension_of, kind_of
from bootproof.model.media import Kind, Medium
from bootproof.model.problems import Code, MediumError
from bootproof.model.systems import System, Systems

_MAX_STEM = 200


@contextmanager
def launchable(medium: Medium, systems: Systems, scratch: Path) -> Iterator[Path]:
    """Discs and folders are given in place, or unpacked; anything else is a private copy.

    Cores choose the machine by the extension, and some write beside the file. Raises MediumError,
    also at the end of the block if a game that was given in place can no longer be read.
    """
    if medium.kind is Kind.BROKEN:
        raise MediumError(medium.problems[0].code, medium.problems[0].message)
    if medium.chips and medium.member:
        raise MediumError(
            Code.UNSUPPORTED, "No emulator opens a set inside another archive. Import it first."
        )
    with ExitStack() as folders:
        with _reading():
            path = stored = _unpacked(medium, scratch, folders)
            if medium.arcade:
                folder = folders.enter_context(private_folder(scratch))
                path = laid_out(medium.arcade, stored, folder)
            elif medium.kind is Kind.PROGRAM and medium.program:
                path = _with_companions(path, folders.enter_context(private_folder(scratch)))
            elif medium.kind not in (Kind.DISC, Kind.FOLDER):
                folder = folders.enter_context(private_folder(scratch))
                system = systems.get(medium.system or "")
                if patches := medium.applied_patches:
                    path = patched_copy(path, patches, folders.enter_context(private_folder(scratch)))
                path = _copied(path, medium.kind, system, folder)
                for target, source in files_beside(stored, medium.path, path).items():
                    link_or_copy(source, target, scratch)
                if medium.system == "nes":
                    write_file(path, [runnable(medium, path.read_bytes())], scratch)
                if medium.package:
                    _add_later_images(_package_images(medium, scratch, folders)[1:], system, path, scratch)
                elif medium.kind is Kind.FLOPPY:
                    _add_later_images(_later_floppies(medium, stored), system, path, scratch)
            elif medium.kind is Kind.DISC and medium.member:
                for file in subchannel_files(medium.path):
                    if not (beside := path.with_suffix(file.suffix.lower())).exists():
                        link_or_copy(file, beside, scratch)
        yield path
        if path.is_relative_to(medium.path):
            # If its share went away under the emulator, the test says nothing about the game.
            with _reading():
                _touch(path)


def stored_form(medium: Medium) -> tuple[object, ...]:
    """What may make one copy fail where another of the same data starts. A new name leaves it as it is."""
    if medium.kind in (Kind.CARTRIDGE, Kind.FOLDER):
        return ()
    # An archive is unpacked for every test, so it is no part of this.
    packed = [form.hashes.sha1 for form in medium.forms if form.name != WHOLE_ARCHIVE]
    tracks = [(track.audio, [form.hashes.sha1 for form in track.forms]) for track in medium.tracks]
    return extension_of(medium.file_name), packed, tracks


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        problem = unreadable(error)
        raise MediumError(problem.code, problem.message) from error


def _touch(path: Path) -> None:
    if not path.is_dir():
        with path.open("rb") as file:
            file.read(1)
    elif not any(path.iterdir()):
        raise OSError("it is empty now")


def stored_cartridge(medium: Medium, scratch: Path) -> bytes:
    """Its bytes, out of any archive. Raises MediumError or OSError."""
    with stored_file(medium, scratch) as path, path.open("rb") as file:
        return file.read(MAX_CARTRIDGE_SIZE)


@contextmanager
def stored_file(medium: Medium, scratch: Path) -> Iterator[Path]:
    """Out of any archive, and otherwise as it is stored. Raises MediumError or OSError."""
    with ExitStack() as folders:
        yield _unpacked(medium, scratch, folders)


def _unpacked(medium: Medium, scratch: Path, folders: ExitStack) -> Path:
    path, member = medium.path, medium.member
    allowance = Allowance.for_archive(path)
    if medium.kind is Kind.FOLDER:
        return _unpacked_folder(medium, allowance, scratch, folders)
    while member:
        folder = folders.enter_context(private_folder(scratch))
        # A disc needs its tracks, whose names only its sheet knows; a first floppy needs the others.
        whole = medium.kind is Kind.DISC or bool(medium.program) or is_first_floppy(member)
        whole |= medium.kind is Kind.FLOPPY and bool(medium.playlist)
        path, member = _unpack_layer(path, member, folder, allowance, whole)
    return path


def _later_floppies(medium: Medium, stored: Path) -> list[Path]:
    """They lie in the same archive, or in archives of their own."""
    with suppress(PermissionError):
        return later_floppies(stored) or (later_floppies(medium.path) if medium.member else [])
    return []


def _package_images(medium: Medium, scratch: Path, folders: ExitStack) -> list[Path]:
    from bootproof.media.rp9 import images_in

    steps = (medium.member or "").split("/")
    inner = [number for number, step in enumerate(steps, 1) if extension_of(step) == ".rp9"]
    package = _unpacked(replace(medium, member="/".join(steps[: max(inner, default=0)])), scratch, folders)
    folder = folders.enter_context(private_folder(scratch))
    unpack(package, Destination(folder, Allowance.for_archive(package)))
    return images_in(folder)


def _add_later_images(images: list[Path], system: System | None, first: Path, scratch: Path) -> None:
    """Put them beside the first, in an m3u of its name, for an emulator that has several drives."""
    names = [first.name]
    for number, image in enumerate(images, 2):
        with _unless_damaged(), private_folder(scratch) as inside:
            with image.open("rb") as file:
                packed = format_of(file.read(SIGNATURE_SIZE))
            if packed:
                unpack(image, Destination(inside, Allowance.for_archive(image)))
            for path in sorted(inside.rglob("*")) if packed else [image]:
                kind = kind_of(extension_of(path.name))
                if kind is not Kind.CARTRIDGE and path.is_file():
                    names.append(_copied(path, kind, system, first.parent, f"{number} of {first.stem}").name)
                    break
    if len(names) > 1:
        write_file(first.with_suffix(".m3u"), ["\n".join(names).encode()], scratch)


@contextmanager
def _unless_damaged() -> Iterator[None]:
    """A damaged disk has a line of its own, and the first may well start without it."""
    try:
        yield
    except MediumError as error:
        if error.problem.code is Code.UNSUPPORTED:
            raise


def _unpacked_folder(medium: Medium, allowance: Allowance, scratch: Path, folders: ExitStack) -> Path:
    path, steps = medium.path, medium.member.split("/") if medium.member else []
    while True:
        if not path.is_dir():
            destination = Destination(folders.enter_context(private_folder(scratch)), allowance)
            unpack(path, destination)
            path = destination.folder
        if not steps:
            return path
        path /= steps.pop(0)


def _with_companions(program: Path, folder: Path) -> Path:
    for name in (program.name, *companions_in(program.parent).files):
        with program.with_name(name).open("rb") as original:
            write_file(folder / name, read_chunks(original), folder.parent)
    return folder


def _unpack_layer(
    archive: Path, member: str, folder: Path, allowance: Allowance, whole: bool
) -> tuple[Path, str]:
    """The file that `member` starts with, and the rest of `member`, which lies inside that file."""
    found = []

    def wanted(name: str) -> bool:
        if leads_there := f"{member}/".startswith(f"{name}/"):
            found.append(name)
        return leads_there or whole or may_be_part_of(member, name)

    destination = Destination(folder, allowance, wanted)
    unpack(archive, destination)
    if not found:
        raise MediumError(Code.UNREADABLE, f"The archive no longer holds {member}. Check it again.")
    if problem := destination.faults.get(found[0]):
        raise MediumError(problem.code, problem.message)
    return folder / found[0], member[len(found[0]) + 1 :]


def _copied(source: Path, kind: Kind, system: System | None, folder: Path, stem: str = "") -> Path:
    extension, data = extension_of(source.name), None
    stem = stem or (source.name.removesuffix(source.suffix) if extension else source.name)
    with source.open("rb") as original:
        is_dms = original.read(len(DMS_MAGIC)) == DMS_MAGIC
    if is_dms:
        extension, data = ".adf", unpack_dms(source)[1]
    elif system and system.extensions and kind is Kind.CARTRIDGE:
        if system.id in READERS:
            with source.open("rb") as original:
                stored = original.read(MAX_CARTRIDGE_SIZE)
            dump = read_dump(system.id, stored)
            data = stored if dump.runs_as_stored else dump.rom
            extension = dump.extension or system.extensions[0]
        elif extension in ANY_SYSTEM or extension not in system.extensions:
            extension = system.extensions[0]
    # Cores take their path as UTF-8, and a playlist holds one name a line.
    stem = stem.replace("\n", " ").encode(errors="ignore")[:_MAX_STEM].decode(errors="ignore")
    copy = folder / f"{stem or 'game'}{extension}"
    with source.open("rb") as original:
        write_file(copy, read_chunks(original) if data is None else [data], folder.parent)
    return copy
