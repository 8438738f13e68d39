from django.conf import settings

from factions import KEY
from gm.games import co_gms
from gm.models import Turn
from gm.turns import clock
from tests.support.browser.steps import each

NOT_PAGES = ("pause/", "resume/", "enter/", "co-gms/")


def prepare(game):
    clock.extend(game, Turn.current(game).number, 2, "tour", game.gm)
    co_gms.invite(game, game.gm)
    return f"/{KEY}/{game.slug}/gm/", co_gms.open_invitation(game).link.removeprefix(settings.BASE_URL)


def pages(tour, prepared, gm, sect, squad, visitor):
    overview, invitation = prepared
    yield from each(gm, "", overview=overview, view_as=tour.sect)
    yield from each(gm, tour.game, replace="seats/2/replace/", log="log/")
    yield from each(sect, tour.game, resign="seats/1/resign/")
    yield from each(visitor, "", co_gm_invitation=invitation)
