from factions import KEY
from tests.support.browser.steps import go, submit

NOT_PAGES = ()


def prepare(game):
    return f"/{KEY}/{game.slug}/gm/amend/"


def pages(tour, prepared, gm, sect, squad, visitor):
    go(gm, prepared).locator("[name=rules-bandit_robbery]").fill("3")
    gm.locator("[name=rules-words]").fill(tour.reason)
    yield "amend", submit(gm)
    yield "amended", go(sect, tour.sect)
