"""The programs that an archive holds besides its game. They reach the shelf with it, so they are scanned."""

import threading
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from bootproof.media.archives.destination import MAX_NESTING, Allowance, Destination
from bootproof.media.archives.formats import ARCHIVE_EXTENSIONS, SIGNATURE_SIZE, format_of, unpack
from bootproof.media.scratch import private_folder
from bootproof.model.imports import Import
from bootproof.model.media import Kind
from bootproof.model.problems import MediumError
from bootproof.services.antivirus.clearance import needs_scan
from bootproof.services.antivirus.scanners import ScanResult, scan
from bootproof.services.workspace import Workspace

_EXTENSIONS = (
    *(".exe", ".com", ".scr", ".pif", ".cpl", ".dll", ".msi", ".bat", ".cmd", ".vbs", ".vbe", ".js"),
    *(".jse", ".wsf", ".ps1", ".hta", ".lnk", ".jar", ".apk", ".sh", ".command", ".appimage"),
)
# DOS and Windows, Linux, a script, and macOS.
_MARKS = (b"MZ", b"\x7fELF", b"#!/", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


@dataclass
class Programs:
    names: list[str] = field(default_factory=list)
    unopened: list[str] = field(default_factory=list)
    """What could not be unpacked, and so may be or hold one."""
    finding: ScanResult = field(default_factory=ScanResult)


def scan_packed_programs(workspace: Workspace, item: Import) -> Programs:
    """Those that are the game itself have a scan of their own."""
    found, files = Programs(), list[Path]()
    with ExitStack() as stack:

        def look_into(archive: Path, prefix: str, own: set[str], allowance: Allowance, depth: int) -> None:
            def is_other(member: str) -> bool:
                return not any(f"{prefix}{member}/".startswith(each) for each in own)

            try:
                if depth == MAX_NESTING:
                    raise OSError
                into = Destination(
                    stack.enter_context(private_folder(workspace.scratch)), allowance, is_other
                )
                unpack(archive, into)
            except (MediumError, OSError):
                found.unopened.append(prefix.rstrip("/") or archive.name)
                return
            found.unopened += [prefix + name for name in into.faults]
            for file in sorted(filter(Path.is_file, into.folder.rglob("*"))):
                name, head = prefix + file.relative_to(into.folder).as_posix(), _head(file)
                if name.lower().endswith(_EXTENSIONS) or head.startswith(_MARKS):
                    found.names.append(name)
                    files.append(file)
                elif format_of(head):
                    look_into(file, f"{name}/", own, allowance, depth + 1)

        for archive in _archives(item):
            look_into(archive, "", _own_members(item, archive), Allowance.for_archive(archive), 0)
        if files:
            found.finding = scan(files, workspace.settings, threading.Event())
    return found


def _archives(item: Import) -> list[Path]:
    """In a game's folder, which may have thousands of files, only those with an archive's extension."""
    is_folder = item.files.path.is_dir()
    if is_folder and all(map(needs_scan, item.games)):
        return []
    paths = (path for path in item.files.paths if not is_folder or path.suffix.lower() in ARCHIVE_EXTENSIONS)
    return [path for path in paths if format_of(_head(path))]


def _own_members(item: Import, archive: Path) -> set[str]:
    """How the names of the members start that are the game's data, or were scanned with it."""
    return {
        f"{game.medium.member}/" if game.medium.member else ""
        for game in item.games
        if game.medium.path == archive
        and (game.medium.member or game.medium.kind is Kind.FOLDER)
        and (needs_scan(game) or game.medium.kind not in (Kind.FOLDER, Kind.BROKEN, Kind.OTHER))
    }


def _head(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(SIGNATURE_SIZE)
