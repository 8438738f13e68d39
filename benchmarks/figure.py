from typing import NamedTuple


class Figure(NamedTuple):
    value: float
    note: str = ""
    #: The median of the bare pages that were asked between its own samples, if any were.
    bare: float = 0
