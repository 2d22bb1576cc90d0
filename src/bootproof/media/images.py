"""Floppies, tapes and programs: the plain image, and its fingerprint."""

from dataclasses import replace
from pathlib import Path

from bootproof.media.dms import unpack_dms
from bootproof.media.hashing import hash_bytes
from bootproof.model.media import Basis, Form, Kind, Medium
from bootproof.model.problems import Code, Problem


def with_fingerprint(medium: Medium, data: bytes, extension: str) -> Medium:
    from bootproof.media.fingerprints.images import FULL_SIZES, of_image

    fingerprint = of_image(data, medium.kind, extension)
    problems = medium.problems
    if len(data) < (full := FULL_SIZES.get(fingerprint.layout, 0)):
        message = f"It holds {len(data):,} bytes of a floppy's {full:,}. Replace it with a full copy."
        problems = (*problems, Problem(Code.TRUNCATED, message))
    return replace(medium, fingerprint=fingerprint, problems=problems)


def examine_dms(path: Path) -> Medium:
    """Lists hold some floppies as plain images and some as DMS files, so it has both forms."""
    packed, image = unpack_dms(path)
    hashes = hash_bytes(image)
    medium = Medium(
        path,
        Kind.FLOPPY,
        system="amiga",
        basis=Basis.CONTENT,
        hashes=hashes,
        content_key=hashes.sha1,
        forms=(Form("once unpacked", hashes), Form("as a packed file", hash_bytes(packed))),
    )
    return with_fingerprint(medium, image, ".adf")
