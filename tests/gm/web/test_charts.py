import re

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from gm.web.charts import Series, panels


def series(number, turns, step=7):
    return [
        Series(f"Faction {place}", place + 1, {turn: place * turn * step for turn in range(turns + 1)})
        for place in range(number)
    ]


@pytest.mark.parametrize(("number", "turns", "step"), [(2, 1, 0), (6, 13, 1), (7, 40, 7), (31, 150, 333)])
def test_every_line_is_drawn_once_within_the_frame_and_unlike_its_neighbours(number, turns, step):
    given = series(number, turns, step)
    drawn = panels(given, turns)
    assert [curve.series for panel in drawn for curve in panel.curves] == given
    for panel in drawn:
        assert len({curve.series.look.colour for curve in panel.curves}) == len(panel.curves)
        assert panel.levels == drawn[0].levels and len(panel.levels) <= 5 and len(panel.turns) <= 8
        spots = [spot.split(",") for curve in panel.curves for spot in curve.points.split()]
        assert all(0 < int(x) < 640 and 0 < int(y) < 360 for x, y in spots)


def test_a_line_that_starts_late_leaves_its_earlier_cells_empty_and_lies_on_the_scale():
    (panel,) = panels([Series("Late", 1, {2: 10, 3: 20})], 3)
    assert panel.rows == [(0, [""]), (1, [""]), (2, ["10"]), (3, ["20"])]
    x, y = dict(panel.turns), dict(panel.levels)
    assert panel.curves[0].points == f"{x[2]},{y[10]} {x[3]},{y[20]}"


def test_the_drawing_is_the_same_in_a_language_with_decimal_commas():
    def numbers(language):
        with translation.override(language):
            page = render_to_string("replay/chart.html", {"panel": panels(series(3, 13, 333), 13)[0]})
        return re.findall(r' (?:[xy][12]?|points|transform)="([^"]*)"', page)

    assert numbers("ru") == numbers("en") != []
