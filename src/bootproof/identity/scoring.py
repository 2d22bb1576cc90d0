"""How far a medium's bytes agree with one listed release. Nothing is decided here."""

import re
from dataclasses import dataclass
from enum import IntEnum

from bootproof.model.media import Form, Hashes, Medium, Track
from bootproof.model.references import Dump, Listing, Release

# These describe a disc; tools write them anew in their own words, so they never count.
_SHEETS = (".cue", ".gdi", ".ccd", ".mds", ".toc")
_COMPANIONS = (*_SHEETS, ".m3u", ".sbi", ".sub", ".txt")
_TRACK_NUMBER = re.compile(r"track[ _-]?(\d{1,2})(?!\d)", re.I)


class HashAgreement(IntEnum):
    NONE = 0
    CONTRADICTED = 1
    """The CRC is equal, but the size or a stronger hash is not."""
    CRC_ONLY = 2
    """The CRC is equal, and the list has nothing stronger."""
    PROVED = 3


@dataclass(frozen=True)
class Hit:
    dump: Dump
    agreement: HashAgreement
    form: Form
    track: Track | None


@dataclass(frozen=True)
class Gap:
    """A listed track that the medium does not match."""

    number: int
    dump: Dump
    held: Track | None


@dataclass(frozen=True)
class DumpComparison:
    listing: Listing
    best: Hit
    tracks: int = 0
    """How many the list gives, if it gives them all; otherwise none."""
    gaps: tuple[Gap, ...] = ()
    extra: tuple[Track, ...] = ()
    """The medium's tracks that the list does not have."""

    @property
    def identifies(self) -> bool:
        """An audio track does not: releases for different regions share their music."""
        return self.best.agreement is HashAgreement.PROVED and not (self.best.track and self.best.track.audio)

    @property
    def score(self) -> int:
        if self.best.agreement is not HashAgreement.PROVED:
            return 60 if self.best.agreement is HashAgreement.CRC_ONLY else 20
        share = (self.tracks - len(self.gaps)) / (self.tracks + len(self.extra)) if self.tracks else 1
        if not self.identifies:
            return 20 + int(50 * share)
        return 100 if share == 1 else 80 + int(19 * share)


def agreement(dump: Dump, hashes: Hashes) -> HashAgreement:
    if hashes.size == 0 and hashes.md5:
        return HashAgreement.NONE  # Every empty file is the same.
    if dump.sha1 == hashes.sha1 or (not dump.sha1 and dump.md5 == hashes.md5):
        return HashAgreement.PROVED
    if dump.crc32 != hashes.crc32:
        return HashAgreement.NONE
    if dump.sha1 or dump.md5 or dump.size not in (None, hashes.size):
        return HashAgreement.CONTRADICTED
    return HashAgreement.CRC_ONLY


def pieces(medium: Medium) -> list[tuple[Form, Track | None]]:
    """Every form in which a list may hold the medium or one of its tracks."""
    found: list[tuple[Form, Track | None]] = [
        (form, track) for track in medium.tracks for form in track.forms
    ]
    found += [(form, None) for form in medium.forms]
    if medium.hashes and all(form.hashes != medium.hashes for form, _ in found):
        found.insert(0, (Form("as stored", medium.hashes), None))
    return found


def game_dumps(release: Release) -> tuple[Dump, ...]:
    """The dumps that are the game itself, without its sheets and notes."""
    if len(release.dumps) == 1:
        return release.dumps
    return (
        tuple(dump for dump in release.dumps if not dump.name.lower().endswith(_COMPANIONS)) or release.dumps
    )


def listed_tracks(release: Release) -> dict[int, Dump]:
    """A disc's tracks by number; none where the list gives only one of them, or the release is no disc."""
    if len(release.dumps) == 1:
        return {}
    dumps = game_dumps(release)
    numbers = [int(found[-1]) if (found := _TRACK_NUMBER.findall(dump.name)) else None for dump in dumps]
    if len(dumps) > 1 and None not in numbers and len(set(numbers)) == len(dumps):
        return {number: dump for number, dump in zip(numbers, dumps, strict=True) if number is not None}
    sheets = sum(dump.name.lower().endswith(_SHEETS) for dump in release.dumps)
    # One file beside a sheet may be the disc's only track, or all of them joined.
    return dict(enumerate(dumps, 1)) if sheets == 1 and len(dumps) < len(release.dumps) else {}


def compare(medium: Medium, listing: Listing) -> DumpComparison | None:
    held = pieces(medium)
    hits = [
        Hit(dump, agreed, form, track)
        for dump in game_dumps(listing.release)
        for form, track in held
        if (agreed := agreement(dump, form.hashes))
    ]
    if not hits:
        return None
    best = max(hits, key=lambda hit: (hit.agreement, not (hit.track and hit.track.audio)))
    tracks = listed_tracks(listing.release)
    if not tracks or (len(tracks) == 1 and not best.track):
        return DumpComparison(listing, best)
    proved = [hit for hit in hits if hit.agreement is HashAgreement.PROVED]
    matched = {hit.dump for hit in proved}
    by_number = {track.number: track for track in medium.tracks}
    gaps = tuple(
        Gap(number, dump, by_number.get(number))
        for number, dump in sorted(tracks.items())
        # Two tracks of silence are equal, but one file does not stand for both.
        if dump not in matched or (sum(d.key == dump.key for d in matched) > 1 and number not in by_number)
    )
    accounted = {hit.track.number for hit in proved if hit.track} | set(tracks)
    extra = tuple(track for track in medium.tracks if track.number not in accounted)
    return DumpComparison(listing, best, len(tracks), gaps, extra)
