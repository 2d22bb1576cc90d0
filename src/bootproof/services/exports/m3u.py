"""An `.m3u` for each game of several discs or floppies, by which an emulator changes them."""

from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from bootproof.model.games import Game
from bootproof.model.media import Kind
from bootproof.model.text import decode_text, wide_or_marked_encoding
from bootproof.services.exports.playable import Playable, disc_sets, playables, playlist_name
from bootproof.services.exports.written_files import WrittenFiles, read_existing
from bootproof.services.output_file import ForeignFileError


def export_m3u(games: Iterable[Game], to: Path, *, only_booted: bool) -> WrittenFiles:
    outcome, taken = WrittenFiles(), set()
    for copies in disc_sets(playables((game for game in games if game.identity.disc_set), outcome)):
        discs = _one_of_each(copies)
        first = discs[0]
        if len(discs) < 2 or (only_booted and not first.booted):
            continue
        if reason := _obstacle(discs):
            outcome.left_out[reason].append(first.path)
            continue
        if first.playlist and first.playlist.parent == to:
            file = first.playlist
        elif (file := to / playlist_name(f"{first.disc_set}")) in taken:
            file = to / playlist_name(f"{first.disc_set} ({first.system})")
        taken.add(file)
        with outcome.attempting(file):
            old = read_existing(file)
            outcome.save(file, old, _completed(old, [_line(disc.path, to) for disc in discs]))
    return outcome


def _one_of_each(copies: list[Playable]) -> list[Playable]:
    """Of two copies of a disc, the one that is kept like the best copy of the first."""
    model = max((copy for copy in copies if copy.name == copies[0].name), key=lambda copy: copy.booted)

    def likeness(copy: Playable) -> tuple[bool, ...]:
        return copy.path.parent == model.path.parent, copy.path.suffix == model.path.suffix, copy.booted

    best: dict[str, Playable] = {}
    for copy in copies:
        best[copy.name] = max(best.get(copy.name, copy), copy, key=likeness)
    return list(best.values())


def _obstacle(discs: list[Playable]) -> str | None:
    numbers = {disc.disc for disc in discs if disc.disc}
    if numbers and len(numbers) != max(numbers):
        return "a disc of the set is missing"
    # The cores for floppies unpack the archives that an m3u names; those for discs do not.
    packed = [disc for disc in discs if disc.member]
    if any(disc.kind is Kind.DISC for disc in packed) or len({disc.path for disc in packed}) < len(packed):
        return "an m3u cannot point into an archive"
    if any("|" in str(disc.path) for disc in discs):
        return "an m3u cannot hold a path with a | in it"
    return None


def _line(disc: Path, folder: Path) -> str:
    if not disc.is_relative_to(folder):
        return str(disc)
    line = disc.relative_to(folder).as_posix()
    return f"./{line}" if line.startswith(("#", " ")) else line


def _completed(old: bytes, lines: list[str]) -> bytes:
    """The user's own lines stay, with their labels and their choice of copy."""
    text = decode_text(old)
    if "\0" in text:
        raise ForeignFileError("it is not text")
    listed = {_disc_name(line) for line in text.splitlines() if line.strip() and not line.startswith("#")}
    missing = [line for line in lines if _disc_name(line) not in listed]
    if not missing:
        return old
    if len(listed) > len(lines) - len(missing):
        raise ForeignFileError("it lists other discs")
    kept = text.encode() if wide_or_marked_encoding(old) else old
    ending = b"\r\n" if b"\r\n" in kept else b"\n"
    return ending.join([*kept.splitlines(), *map(str.encode, missing), b""])


def _disc_name(line: str) -> str:
    return PureWindowsPath(line.partition("|")[0].strip().strip('"')).stem.casefold()
