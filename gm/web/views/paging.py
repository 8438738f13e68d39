from collections.abc import Iterable, Sequence

from django.urls import reverse


def pager(route: str, args: Sequence[str | int], number: int, numbers: Iterable[int]) -> dict[str, str]:
    """Links to the turns on either side, where there are such."""
    known = set(numbers)
    sides = {"earlier": number - 1, "later": number + 1}
    return {side: reverse(route, args=[*args, other]) for side, other in sides.items() if other in known}
