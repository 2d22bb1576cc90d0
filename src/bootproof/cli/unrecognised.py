"""The count of files that nothing recognises, as text."""

from collections.abc import Iterator

from bootproof.services.collection.unrecognised import Unrecognised


def unrecognised_lines(files: Unrecognised, *, named_above: bool = False) -> Iterator[str]:
    if not files:
        return
    yield f"Passed over {files.headline}{'' if named_above else ', which `bootproof identify` names'}:"
    for each in files.folders():
        yield f"  {each.place}: {each.described} ({each.examples})"
    yield files.advice
