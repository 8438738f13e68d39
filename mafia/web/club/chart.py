"""A player's points, game by game, laid out in whole numbers like `gm.web.charts`."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate
from math import ceil, floor
from typing import NamedTuple

from gm.web.charts import round_step

_LEFT, _RIGHT, _TOP, _BOTTOM = 76, 616, 20, 260
_GRID_LINES, _GAME_LABELS = 4, 6


class Chart(NamedTuple):
    points: str
    #: Each label with its coordinate.
    levels: list[tuple[int, int]]
    games: list[tuple[int, int]]


def running_total(points: Sequence[Decimal]) -> Chart:
    """It starts from zero before the first game, and may go below it."""
    totals = list(accumulate(points, initial=Decimal(0)))
    step = round_step(ceil(max(totals) - min(totals)), _GRID_LINES)
    low = floor(min(totals) / step) * step
    high = max(ceil(max(totals) / step) * step, low + step)

    def x(game: int) -> int:
        return _LEFT + round((_RIGHT - _LEFT) * game / len(points))

    def y(total: Decimal | int) -> int:
        return _BOTTOM - round((_BOTTOM - _TOP) * (total - low) / (high - low))

    return Chart(
        points=" ".join(f"{x(game)},{y(total)}" for game, total in enumerate(totals)),
        levels=[(level, y(level)) for level in range(low, high + 1, step)],
        games=[(game, x(game)) for game in range(0, len(totals), round_step(len(points), _GAME_LABELS))],
    )
