"""What is said about an archive that cannot be unpacked."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from bootproof.model.problems import Code, MediumError
from bootproof.model.text import printable


def damaged(cause: str) -> MediumError:
    return MediumError(Code.DAMAGED_ARCHIVE, f"The archive is damaged: {cause}. Replace it with a good copy.")


def encrypted() -> MediumError:
    return MediumError(
        Code.UNSUPPORTED, "The archive is encrypted. It may be fine; unpack it with its password."
    )


def missing_volume(name: str) -> MediumError:
    return MediumError(
        Code.MISSING_TRACK, f'A volume is missing: there is no "{printable(name)}" beside it. Put it back.'
    )


def unsupported(what: str) -> MediumError:
    return MediumError(
        Code.UNSUPPORTED,
        f"The archive uses {what}, which cannot be read here. It may be fine; repack it as zip.",
    )


@contextmanager
def decoding(subject: str = "its data") -> Iterator[None]:
    """Decoders meet bad data with errors of every type; only the operating system's are not damage."""
    try:
        yield
    except MediumError:
        raise
    except MemoryError as error:
        raise unsupported("more memory than is free") from error
    except EOFError as error:
        raise damaged(f"{subject} is cut off") from error
    except Exception as error:
        # A seek to an offset before the start of the file gives EINVAL.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        raise damaged(f"{subject} is corrupt ({str(error).rstrip('.') or type(error).__name__})") from error
