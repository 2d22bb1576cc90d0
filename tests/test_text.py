"""Bytes to text."""

import pytest

from bootproof.model.text import decode_text, wide_or_marked_encoding

SETTINGS = '# Bär\nshelves = "/mnt/Pokémon & Señor Müller"\n'


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize(
    "text", [SETTINGS, "Café\n", "It\u2019s \u20ac5\n", "jobs = 3\n" * 9000 + SETTINGS], ids=range(4)
)
def test_text_as_editors_save_it(text, encoding):
    data = text.replace("\n", "\r\n").encode(encoding)
    assert decode_text(data) == text
    assert bool(wide_or_marked_encoding(data)) == (encoding not in ("utf-8", "cp1252"))


@pytest.mark.parametrize(
    "data", [b"", b"\x1b[31merror\x1b[0m\x07\n", b"cannot open \x81\x8d.bin\n", b"cannot open a.bin\0\n" * 3]
)
def test_a_log_with_stray_bytes_keeps_its_words(data):
    assert decode_text(data) == data.decode("latin-1")
