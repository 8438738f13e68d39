"""Line charts by turn, laid out for `replay/chart.html`.

Every coordinate is a whole number, since a template would write a fraction with the reader's decimal comma.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

#: How many colours there are, and as many shapes.
STYLES = 6

_LEFT, _RIGHT, _TOP, _BOTTOM = 76, 616, 20, 320
_GRID_LINES, _TURN_LABELS = 4, 7


class Look(NamedTuple):
    colour: int
    shape: int


def look_of(seat: int) -> Look:
    """Past the last colour, each comes again with another shape."""
    lap, colour = divmod(seat - 1, STYLES)
    return Look(colour, (colour + lap) % STYLES)


@dataclass(frozen=True)
class Series:
    title: str
    #: The number of the seat whose colour and shape it has.
    seat: int
    #: By turn, without gaps.
    values: Mapping[int, int]

    @property
    def look(self) -> Look:
        return look_of(self.seat)


@dataclass(frozen=True)
class Curve:
    series: Series
    points: str
    #: Where its mark is drawn.
    marks: list[tuple[int, int]]


@dataclass(frozen=True)
class Panel:
    curves: list[Curve]
    #: Each label with its coordinate.
    levels: list[tuple[int, int]]
    turns: list[tuple[int, int]]
    #: The same numbers for a table: each turn with a cell for each curve.
    rows: list[tuple[int, list[str]]]


def panels(series: Sequence[Series], last: int) -> list[Panel]:
    """As few panels as will do, evenly filled, and all on one scale."""
    number = -(-len(series) // STYLES)
    top = max((value for each in series for value in each.values.values()), default=0)
    ends = [-(-len(series) * place // number) for place in range(1, number + 1)]
    return [_panel(series[start:end], last, top) for start, end in zip([0, *ends], ends, strict=False)]


def _panel(series: Sequence[Series], last: int, top: int) -> Panel:
    step, stride = round_step(top, _GRID_LINES), round_step(last, _TURN_LABELS)
    ceiling = max(step, -(-top // step) * step)

    def x(turn: int) -> int:
        return _LEFT + round((_RIGHT - _LEFT) * turn / max(last, 1))

    def y(value: int) -> int:
        return _BOTTOM - round((_BOTTOM - _TOP) * value / ceiling)

    def curve(each: Series) -> Curve:
        spots = [(x(turn), y(value)) for turn, value in each.values.items()]
        # Staggered, so that lines that run together still show all their marks.
        marks = dict.fromkeys(
            [*spots[each.look.colour % stride :: max(stride, len(spots) // 4)], *spots[-1:]]
        )
        return Curve(each, " ".join(f"{across},{down}" for across, down in spots), list(marks))

    return Panel(
        curves=[curve(each) for each in series],
        levels=[(value, y(value)) for value in range(0, ceiling + 1, step)],
        turns=[(turn, x(turn)) for turn in range(0, last + 1, stride)],
        rows=[(turn, [str(each.values.get(turn, "")) for each in series]) for turn in range(last + 1)],
    )


def round_step(span: int, most: int) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that covers the span in so many steps."""
    steps = (int(digit * 10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)
