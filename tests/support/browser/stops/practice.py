from django.utils import translation

from factions import KEY
from gm.games import practice
from gm.models.turns import MAX_ATTEMPTS
from gm.registry import KINDS
from tests.support.browser.steps import go, submit

NOT_PAGES = ("practice/delete/", "guide/")


def prepare(player, language):
    """A game whose turn has failed, since the page that waits for the bots stays only then."""
    with translation.override(language):
        game = practice.start(player, KINDS[KEY], "mafia", language, "tour", "").game
    game.turns.filter(number=1).update(status="closed", attempts=MAX_ATTEMPTS)
    return f"{game.get_absolute_url()}practice/"


def pages(tour, gm, sect, squad, visitor):
    yield "practice_stuck", go(squad, tour.unresolved)
    yield "practice", go(sect, f"/practice/{KEY}/")
    yield "first_hunt", submit(sect)
    yield "first_hunt_orders", submit(sect)
