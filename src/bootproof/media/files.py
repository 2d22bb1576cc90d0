"""One file that is neither an archive nor a disc."""

import hashlib
import io
from collections.abc import Container
from pathlib import Path
from typing import IO

from bootproof.media.achievement_hashes import of_3ds
from bootproof.media.cartridges import MAX_CARTRIDGE_SIZE, READERS, read_dump, signs_in
from bootproof.media.cartridges.dump import Sign
from bootproof.media.cartridges.forms import AS_STORED, content_key, forms_of, without_overdump
from bootproof.media.cartridges.nds import is_card, read_card
from bootproof.media.complaints import truncated
from bootproof.media.hashing import Hasher, read_chunks
from bootproof.media.images import with_fingerprint
from bootproof.media.powerpc import read_program
from bootproof.media.system_detection import detect_system, extension_of, kind_of, likeliest, wrong_extension
from bootproof.model.media import Form, Kind, Medium
from bootproof.model.problems import Code, Problem
from bootproof.model.replacing import replace
from bootproof.model.systems import System, Systems

_ACHIEVEMENT_LIMIT = 64 << 20
_TAPE_MARKS = (b"C64-TAPE-RAW", b"C64 tape", b"C64S tape", b"ZXTape!")
_OVERSIZED = Problem(
    Code.TOO_LARGE,
    f"At over {MAX_CARTRIDGE_SIZE >> 20} MiB it is larger than any cartridge. Check its name and its shelf.",
)


def examine_file(
    path: Path,
    file: IO[bytes],
    head: bytes,
    shelf: System | None,
    systems: Systems,
    fingerprinted: Container[str],
) -> Medium:
    extension, size = extension_of(path.name), file.seek(0, io.SEEK_END)
    file.seek(0)
    data = file.read(size) if size <= MAX_CARTRIDGE_SIZE and not is_card(head) else None
    program = read_program(data or b"", extension)
    signs = [program.sign] if program else [Sign("nds")] if is_card(head) else signs_in(data or head)
    sign = likeliest(signs, extension, shelf, systems)
    if not (detected := detect_system(sign, extension, shelf, systems)):
        return _whole(Medium(path, Kind.OTHER), file, data)
    problems = wrong_extension(detected, extension, systems)
    problems += truncated(size, program.declared_size) if program else ()
    kind = Kind.CARTRIDGE if detected.system in READERS else kind_of(extension)
    if kind is Kind.CARTRIDGE and head.startswith(_TAPE_MARKS):
        kind = Kind.TAPE
    also_for = tuple(each.system for each in signs if each is not sign)
    medium = Medium(
        path, kind, system=detected.system, basis=detected.basis, problems=problems, also_for=also_for
    )
    if detected.system == "nds":
        return read_card(medium, file, head, size)
    if detected.system == "n3ds":
        return replace(_whole(medium, file, None), ra_hash=of_3ds(path))
    hashed = systems[detected.system].ra_hashed
    if data is None and detected.system in READERS:
        return replace(_whole(medium, file, None), kind=Kind.BROKEN, problems=(_OVERSIZED,))
    if data is None or kind is not Kind.CARTRIDGE:
        return _whole(medium, file, data, hashed)
    return _cartridge(medium, detected.system, data, hashed, fingerprinted)


def examine_unknown(path: Path) -> Medium:
    with path.open("rb") as file:
        return _whole(Medium(path, Kind.OTHER), file, None)


def _whole(medium: Medium, file: IO[bytes], data: bytes | None, ra_hashed: bool = False) -> Medium:
    if data is not None:
        file = io.BytesIO(data)
    file.seek(0)
    hasher = Hasher()
    start = hasher.feed(read_chunks(file, _ACHIEVEMENT_LIMIT)).hashes()
    hashes = hasher.feed(read_chunks(file)).hashes()
    medium = replace(
        medium,
        hashes=hashes,
        forms=(Form(AS_STORED, hashes),),
        content_key=hashes.sha1,
        ra_hash=start.md5 if ra_hashed else None,
    )
    return with_fingerprint(medium, data, extension_of(medium.path.name)) if data else medium


def _cartridge(
    medium: Medium, system: str, data: bytes, ra_hashed: bool, fingerprinted: Container[str]
) -> Medium:
    from bootproof.media.cartridges.checksums import checksum_of
    from bootproof.media.fingerprints.images import of_cartridge

    dump = read_dump(system, data)
    forms = forms_of(data, dump)
    ra_hash = None
    if ra_hashed and dump.achievement_bytes is data and len(data) <= _ACHIEVEMENT_LIMIT:
        ra_hash = forms[0].hashes.md5
    elif ra_hashed and dump.achievement_bytes:
        counted = memoryview(dump.achievement_bytes)[:_ACHIEVEMENT_LIMIT]
        ra_hash = hashlib.md5(counted, usedforsecurity=False).hexdigest()
    return replace(
        medium,
        hashes=forms[0].hashes,
        forms=forms,
        content_key=content_key(dump, forms),
        serial=dump.serial,
        label=dump.label,
        ra_hash=ra_hash,
        checksum=checksum_of(system, dump.rom),
        fingerprint=None if forms[0].hashes.sha1 in fingerprinted else of_cartridge(without_overdump(dump)),
        problems=(*medium.problems, *truncated(len(dump.rom), dump.declared_size)),
    )
