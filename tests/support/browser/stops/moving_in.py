from django.utils import translation

from factions import KEY
from factions.moving_in.example import example
from tests.support.browser.steps import go, submit
from tests.support.workbooks import stacked

NOT_PAGES = ()


def prepare(game):
    with translation.override(game.language):
        sheets = example()
    factions, people, *_others = sheets.values()
    # He has joined the tour's new game.
    factions[1][3] = game.seats.get(number=1).player
    people[2][0] = ""
    return stacked(sheets)


def pages(tour, prepared, gm, sect, squad, visitor):
    yield "move_in", go(gm, tour.new.replace("/games/", f"/{KEY}/") + "gm/move-in/")
    gm.locator("[name=pasted]").fill(prepared.replace("120", "<b>120</b>"))
    yield "move_in_refused", submit(gm)
    gm.locator("[name=pasted]").fill(prepared)
    submit(gm).locator("[name=confirm]").wait_for()
    yield "move_in_read", gm
    yield "own_lists", go(gm, tour.new.replace("/games/", f"/{KEY}/") + "gm/lists/")
    gm.locator("[name=code]").fill("Род, Сыч, род, <b>Тень</b>")
    yield "own_lists_added", submit(gm)
