import random

import pytest

from bootproof.model.errors import BootproofError
from bootproof.plumbing import disk_sort
from bootproof.plumbing.disk_sort import DiskSort


@pytest.mark.parametrize("count", [0, 49, 50, 333])
def test_values_come_back_as_from_a_list(tmp_path, monkeypatch, count):
    monkeypatch.setattr(disk_sort, "_IN_MEMORY", 50)
    chance = random.Random(count)
    values = [(chance.randrange(9), chance.random()) for _ in range(count)]
    with DiskSort(tmp_path) as plain, DiskSort(tmp_path, key=lambda value: value[0]) as ordered:
        for value in values:
            plain.add(value)
            ordered.add(value)
        assert list(plain) == values
        assert list(ordered) == sorted(values, key=lambda value: value[0])


def test_a_folder_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_sort, "_IN_MEMORY", 1)
    with pytest.raises(BootproofError, match="nowhere"):
        DiskSort(tmp_path / "nowhere").add(1)
