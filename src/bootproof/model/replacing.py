"""`dataclasses.replace` for the values that a scan or an import changes dozens of times for each file.

The standard one sets every field of a frozen value anew, which is slower than copying them.
"""

import dataclasses
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace  # Under this name alone does mypy check the fields.
else:

    def replace(value: Any, /, **changes: Any) -> Any:
        fields = getattr(value, "__dict__", {}) | changes
        # Slots, a cached property, a misspelt name and a check on creation all need the standard one.
        is_plain = hasattr(value, "__dict__") and not hasattr(value, "__post_init__")
        if not is_plain or fields.keys() != value.__dataclass_fields__.keys():
            return dataclasses.replace(value, **changes)
        copy = object.__new__(type(value))
        copy.__dict__.update(fields)
        return copy
