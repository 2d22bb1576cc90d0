"""What is said about a single file that is not as it should be."""

import codecs
import re

from bootproof.model.problems import Code, Problem
from bootproof.model.text import printable

EMPTY = Problem(Code.NOT_A_GAME, "The file is empty. Copy or download it again.")
XML_DOCUMENT = Problem(
    Code.NOT_A_GAME, "This is an XML document under a game's name. Download the game again."
)

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_WEB_PAGE = re.compile(r"\s*(<\?xml[^>]*>\s*|<!--.*?-->\s*)?<(!doctype\s+html|html|head|body)\b", re.I | re.S)
_SAMPLE_SIZE = 4096


def _sample(head: bytes) -> str:
    """Most files are no text, and no encoding is looked for in them: only ASCII marks are of interest."""
    sample = head[:_SAMPLE_SIZE]
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return sample.decode("utf-16", "replace")
    return sample.removeprefix(codecs.BOM_UTF8).decode("latin-1")


def is_text(head: bytes) -> bool:
    text = _sample(head)
    # Erased flash memory and other filler decode without a control character too.
    return not _CONTROL_CHARACTER.search(text) and (text.isascii() or any(gap in text for gap in " \r\n"))


def is_xml(head: bytes) -> bool:
    return _sample(head).lstrip().startswith(("<?xml", "<!--")) and is_text(head)


def failed_download(head: bytes) -> Problem | None:
    text = _sample(head)
    if _WEB_PAGE.match(text):
        return Problem(
            Code.NOT_A_GAME, "This is a web page saved under a game's name. Download the game again."
        )
    if text.startswith("version https://git-lfs"):
        return Problem(
            Code.NOT_A_GAME, "This is a Git LFS pointer to the game. Fetch it with `git lfs pull`."
        )
    return None


def truncated(size: int, declared_size: int | None) -> tuple[Problem, ...]:
    if not declared_size or size >= declared_size:
        return ()
    message = (
        f"It holds {size:,} bytes of the {declared_size:,} that its header declares. "
        "Unless it was built or trimmed that way, replace it with a full copy."
    )
    return (Problem(Code.TRUNCATED, message),)


def unreadable(error: OSError, what: str = "file") -> Problem:
    if isinstance(error, PermissionError):
        advice = "Give your account the right to read it"
    else:
        advice = "Check that its drive or share is connected and sound, and run again"
    return Problem(Code.UNREADABLE, f"The {what} cannot be read: {error.strerror or error}. {advice}.")


def unforeseen(error: Exception) -> Problem:
    if isinstance(error, MemoryError):
        message = "Reading it takes more memory than is free. It may be fine; close other programs."
    else:
        cause = printable(f"{type(error).__name__}: {error}"[:200])
        message = f"Bootproof failed while reading it ({cause}). It may be fine; please report this."
    return Problem(Code.UNSUPPORTED, message)
