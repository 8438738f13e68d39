"""Measuring plain data before it is validated. A validator lists every error, at up to a kilobyte each."""

from collections.abc import Iterator


def levels(data: object) -> Iterator[list[object]]:
    """The data itself, then all that is directly in it, and so on inwards."""
    level = [data]
    while level:
        yield level
        holders = (each for each in level if isinstance(each, dict | list))
        level = [inner for each in holders for inner in (each.values() if isinstance(each, dict) else each)]


def count_values(data: object) -> int:
    """Lists and objects count too, and keys do not."""
    return sum(map(len, levels(data)))
