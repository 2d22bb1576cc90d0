import dataclasses
from dataclasses import dataclass
from functools import cached_property

import pytest

from bootproof.model.replacing import replace


@dataclass(frozen=True)
class Plain:
    name: str
    size: int = 0

    @cached_property
    def shouted(self):
        return self.name.upper()


@dataclass(frozen=True, slots=True)
class Slotted:
    name: str
    size: int = 0


@dataclass(frozen=True)
class Checked:
    size: int

    def __post_init__(self):
        if self.size < 0:
            raise ValueError("negative")


@pytest.mark.parametrize("kind", [Plain, Slotted])
def test_the_copy_is_what_the_standard_function_gives(kind):
    value = kind("a", 1)
    copy = replace(value, size=2)
    assert (copy, hash(copy)) == (dataclasses.replace(value, size=2), hash(kind("a", 2)))
    assert value == kind("a", 1)
    with pytest.raises(dataclasses.FrozenInstanceError):
        copy.size = 3


def test_what_was_worked_out_from_the_old_fields_is_not_copied():
    value = Plain("a")
    assert value.shouted == "A"
    assert replace(value, name="b").shouted == "B"


def test_a_misspelt_field_is_refused():
    with pytest.raises(TypeError, match="nmae"):
        replace(Plain("a"), nmae="b")


def test_the_check_on_creation_still_runs():
    with pytest.raises(ValueError, match="negative"):
        replace(Checked(1), size=-1)
