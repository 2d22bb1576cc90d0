"""From scored comparisons to one answer, with its reason."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bootproof.identity.names import name_of, set_name
from bootproof.identity.scoring import DumpComparison, Gap, HashAgreement, compare, game_dumps
from bootproof.model.identity import Candidate, Identity, Status
from bootproof.model.media import Medium
from bootproof.model.problems import Code, Problem
from bootproof.model.references import Listing, ListOrigin
from bootproof.model.text import counted

MAX_CANDIDATES = 10
_SERIAL_SCORE = 50
_ORIGINS = list(ListOrigin)


@dataclass(frozen=True)
class ListAnswer:
    identity: Identity
    listings: tuple[Listing, ...] = ()
    """Every list's entry for the accepted release, the one that names it first."""
    problems: tuple[Problem, ...] = ()
    whole: bool = False
    """The list vouches for every byte, whatever the medium's own header claims about its size."""


def by_content(medium: Medium, listings: Iterable[Listing]) -> ListAnswer | None:
    """The answer that checksums give; it depends on neither the file's name nor the order of the lists."""
    compared = [found for listing in listings if (found := compare(medium, listing))]
    # A list with every track overrules one that has only the track on which they agree.
    judged = {dump.key for each in compared if each.tracks for dump in each.listing.release.dumps}
    compared = [each for each in compared if each.tracks or each.best.dump.key not in judged]
    if not compared:
        return None
    compared.sort(key=lambda each: _rank(medium, each))
    return _accepted(medium, compared) if compared[0].identifies else _unproved(compared)


def with_serial(medium: Medium, listings: Sequence[Listing], doubted: ListAnswer | None) -> ListAnswer:
    """Add the releases that have the medium's serial to what its checksums left open."""
    names = sorted({listing.release.name for listing in listings})
    evidence = (f"serial {medium.serial}",)
    candidates = tuple(Candidate(name, _SERIAL_SCORE, 0, evidence) for name in names[:MAX_CANDIDATES])
    whose = names[0] if len(names) == 1 else f"{counted(len(names), 'release')}, such as {names[0]}"
    reason = (
        f"Its serial {medium.serial} is that of {whose}, but its data is not the listed data: "
        "it may be patched, converted with loss, a bad dump or another pressing."
    )
    if doubted:
        reason = f"{doubted.identity.reason} {reason}"
        by_score = sorted((*candidates, *doubted.identity.candidates), key=lambda each: each.score)
        best = {each.name: each for each in by_score}.values()
        candidates = tuple(sorted(best, key=lambda each: (-each.score, each.name)))[:MAX_CANDIDATES]
    return ListAnswer(Identity(Status.ASK, score=candidates[0].score, candidates=candidates, reason=reason))


def _rank(medium: Medium, each: DumpComparison) -> tuple[object, ...]:
    release, reference = each.listing.release, each.listing.list
    return (
        -each.score,
        # System.dat also holds games that some core needs, such as a lock-on cartridge.
        release.section is not None,
        each.best.dump.bad and reference.origin is ListOrigin.OTHER,
        not each.tracks and len(game_dumps(release)) > 1,
        _ORIGINS.index(reference.origin),
        medium.system is None or each.listing.system != medium.system,
        len(release.name),
        release.name,
        each.best.form.hashes != medium.hashes,
        reference.name,
        reference.version,
    )


def _accepted(medium: Medium, compared: list[DumpComparison]) -> ListAnswer:
    first = compared[0]
    release = first.listing.release
    agreeing = [each for each in compared if each.score == first.score]
    name = name_of(release)
    languages = (name_of(each.listing.release).languages for each in agreeing)
    problems = [_gap_problem(gap, release.name) for gap in first.gaps if not _already_reported(medium, gap)]
    if first.best.dump.bad:
        message = f"The list {first.listing.list.label} marks this as a bad dump: look for a good one."
        problems.append(Problem(Code.BAD_DUMP, message))
    identity = Identity(
        Status.EXACT if first.score == 100 else Status.NEAR,
        release.name,
        first.score,
        _candidates(agreeing),
        _accepted_reason(medium, agreeing),
        next(filter(None, languages), ()),
        regions=name.regions,
        revision=name.revision,
        disc=name.disc,
        disc_set=set_name(release.name) if name.disc is not None else None,
        dump=first.best.dump.key,
        firmware=release.firmware,
    )
    unpadded = medium.hashes is not None and 0 < first.best.form.hashes.size <= medium.hashes.size
    whole = first.score == 100 and not problems and unpadded and len(medium.tracks) <= max(first.tracks, 1)
    return ListAnswer(identity, tuple(each.listing for each in agreeing), tuple(problems), whole)


def _accepted_reason(medium: Medium, agreeing: list[DumpComparison]) -> str:
    first = agreeing[0]
    hit, release = first.best, first.listing.release
    listed = f"{release.name} in the list {first.listing.list.label}"
    if first.gaps or first.extra:
        return f"Its data track matches {listed}, but {_differences(first)}."
    if first.tracks > 1:
        return f"All {first.tracks} of its tracks match {listed}."
    if hit.track and len(medium.tracks) > 1:
        return (
            f"Its track {hit.track.number} matches {listed}, which has only that track: "
            "add Redump's own list to check the others."
        )
    form = next((each for each in medium.forms if each.hashes == hit.form.hashes), hit.form)
    reason = f"It matches {listed} {form.name}"
    if form.hashes.md5:
        reason += ", by SHA-1" if hit.dump.sha1 else ", by MD5"
    elif any(problem.code is Code.UNSUPPORTED for problem in medium.problems):
        reason += ", though its data cannot be read here to confirm that"
    if release.firmware:
        return f"{reason}: it is firmware{f' for {release.section}' if release.section else ''}, not a game."
    if (files := len(game_dumps(release))) > 1:
        return f"{reason}; it is {hit.dump.name}, one of that release's {files} files."
    if form.name.startswith("with the listed"):
        return f"{reason}; the file has another header or none, but the game data is the same."
    if (
        "header" in form.name
        and form.hashes.md5
        and all(each.best.form.hashes != medium.hashes for each in agreeing)
    ):
        return f"{reason}; its header is different from any that is listed, but the game data is the same."
    return f"{reason}."


def _unproved(compared: list[DumpComparison]) -> ListAnswer:
    first = compared[0]
    listed = f"{first.listing.release.name} in the list {first.listing.list.label}"
    status = Status.ASK
    if first.best.agreement is HashAgreement.PROVED:
        differences = f": {_differences(first)}" if first.gaps else ""
        reason = f"It shares audio with {listed}, but no data track{differences}."
    elif first.best.agreement is HashAgreement.CRC_ONLY:
        reason = (
            f"Its CRC is that of {listed}, but the list has no MD5 or SHA-1, and a CRC alone is no proof."
        )
    else:
        dump = first.best.dump
        status, differing = Status.UNKNOWN, "SHA-1" if dump.sha1 else "MD5" if dump.md5 else "size"
        reason = f"Its CRC is that of {listed}, but its {differing} is not, so it is other data."
    return ListAnswer(Identity(status, score=first.score, candidates=_candidates(compared), reason=reason))


def _candidates(compared: list[DumpComparison]) -> tuple[Candidate, ...]:
    """One for each release: what other lists call the same data is evidence, not a rival."""
    first = compared[0]
    rivals: dict[str, list[DumpComparison]] = {}
    for each in compared:
        same = each.identifies and each.listing.list != first.listing.list
        rivals.setdefault((first if same else each).listing.release.name, []).append(each)
    return tuple(
        Candidate(
            name,
            found[0].score,
            found[0].score if found[0].best.agreement is HashAgreement.PROVED else 0,
            tuple(dict.fromkeys(map(_evidence, found))),
        )
        for name, found in list(rivals.items())[:MAX_CANDIDATES]
    )


def _evidence(each: DumpComparison) -> str:
    hit = each.best
    checksum = "CRC" if hit.agreement is not HashAgreement.PROVED else "SHA-1" if hit.dump.sha1 else "MD5"
    listed = hit.dump.name or each.listing.release.name
    return f"{checksum} {hit.form.name}: {listed} in {each.listing.list.label}"


def _differences(each: DumpComparison) -> str:
    told = [
        f"track {gap.number} ({gap.dump.name}) {'differs' if gap.held and gap.held.forms else 'is missing'}"
        for gap in each.gaps
    ]
    told += [f"track {track.number} is not listed" for track in each.extra]
    return ", ".join(told[:5]) + (f" and {len(told) - 5} more" if len(told) > 5 else "")


def _already_reported(medium: Medium, gap: Gap) -> bool:
    """The sheet names the track and its file is absent or packed, which the medium itself reports."""
    absent = bool(gap.held and not gap.held.forms)
    return absent and any(
        problem.code in (Code.MISSING_TRACK, Code.UNSUPPORTED) for problem in medium.problems
    )


def _gap_problem(gap: Gap, release: str) -> Problem:
    track = f"Track {gap.number} ({gap.dump.name})"
    if not gap.held or not gap.held.forms:
        return Problem(Code.MISSING_TRACK, f"{track} is missing: get a complete copy of {release}.")
    size = next((form for form in gap.held.forms if form.name == "as stored"), gap.held.forms[0]).hashes.size
    # A form of the listed size shows that only a pregap is elsewhere, so the track is whole but differs.
    if gap.dump.size and size < gap.dump.size not in {form.hashes.size for form in gap.held.forms}:
        message = f"{track} is short, {size:,} of {gap.dump.size:,} bytes: get a complete copy."
        return Problem(Code.TRUNCATED, message)
    return Problem(Code.BAD_DUMP, f"{track} differs from the listed one: dump the disc again.")
