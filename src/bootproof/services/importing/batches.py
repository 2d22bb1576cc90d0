"""Which tested imports can go to their shelves together, so that they share the journal's commits.

Each of a batch is held against the shelves before any has arrived there, so none may bear on another.
"""

from collections.abc import Iterable, Iterator

from bootproof.media.folder_names import folded
from bootproof.model.imports import Import, ImportState
from bootproof.model.media import Kind
from bootproof.model.systems import Systems
from bootproof.services.importing import places

MOST_IN_A_BATCH = 50
# Larger files gain nothing, and would keep the report and other commands waiting.
_MOST_BYTES = 32 << 20


def batches(systems: Systems, items: Iterable[Import]) -> Iterator[list[Import]]:
    """In the order given."""
    batch: list[Import] = []
    taken: set[object] = set()
    size = 0
    for item in items:
        own_size, marks = (
            (_size_of(item), _marks_of(systems, item)) if can_share(item) else (_MOST_BYTES, set())
        )
        is_full = len(batch) == MOST_IN_A_BATCH or size + own_size > _MOST_BYTES
        if batch and (is_full or not taken.isdisjoint(marks)):
            yield batch
            batch, taken, size = [], set(), 0
        batch.append(item)
        taken |= marks
        size += own_size
    if batch:
        yield batch


def can_share(item: Import) -> bool:
    """It awaits its test or has had it, and is a sound game in one small file, which no other game needs."""
    return 0 < _size_of(item) < _MOST_BYTES


def _size_of(item: Import) -> int:
    if item.state is not ImportState.TESTING or item.keep_both or len(item.games) != 1:
        return 0
    medium, is_sound = item.games[0].medium, item.games[0].system and not item.games[0].problems
    is_one_file = item.files.names == (item.files.main,) and not (medium.chips or medium.kind is Kind.DISC)
    return medium.hashes.size if is_one_file and is_sound and medium.hashes else 0


def _marks_of(systems: Systems, item: Import) -> set[object]:
    """Imports with one in common may be copies of each other, or want the same name or the same saves."""
    game = item.games[0]
    names = (item.files.main, game.medium.file_name, places.on_shelf(systems, item).main)
    starts = {folded(name).partition(".")[0] for name in names}
    return {game.medium.content_key, *starts, *filter(None, [game.identity.name])}
