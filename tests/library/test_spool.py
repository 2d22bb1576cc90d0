import random

import pytest

from bootproof.library import spool
from bootproof.library.spool import Spool
from bootproof.model.errors import BootproofError


@pytest.mark.parametrize("count", [0, 49, 50, 333])
def test_values_come_back_as_from_a_list(tmp_path, monkeypatch, count):
    monkeypatch.setattr(spool, "_IN_MEMORY", 50)
    chance = random.Random(count)
    values = [(chance.randrange(9), chance.random()) for _ in range(count)]
    with Spool(tmp_path) as plain, Spool(tmp_path, key=lambda value: value[0]) as ordered:
        for value in values:
            plain.add(value)
            ordered.add(value)
        assert list(plain) == values
        assert list(ordered) == sorted(values, key=lambda value: value[0])


def test_a_folder_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(spool, "_IN_MEMORY", 1)
    with pytest.raises(BootproofError, match="nowhere"):
        Spool(tmp_path / "nowhere").add(1)
