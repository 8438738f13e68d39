from factions import KEY
from gm.games import applications
from gm.models import Game
from tests.support.browser.steps import each, go, submit
from tests.support.cast import PASSWORD, account

NOT_PAGES = ()


def prepare(game):
    Game.objects.filter(pk=game.pk).update(public=True, premise="**Rain** over the city.")
    applications.apply(game, account("Rem"), "May I?")
    accepted = applications.apply(game, account("Sayu"), "And I?")
    applications.accept(accepted, None, "Welcome", game.gm)
    return game.slug


def pages(tour, slug, gm, sect, squad, visitor):
    yield from each(visitor, f"/play/{slug}/", public_page="", public_rules="rules/", application="apply/")
    yield from each(visitor, tour.invitation, invitation_rules="rules/")
    yield from each(gm, "", recruiting=f"{tour.game}recruiting/", new_faction=f"/{KEY}/{slug}/gm/newcomer/")
    go(visitor, f"/play/{slug}/apply/")
    visitor.locator("[name=text]").fill("Again")
    visitor.locator("[name=username]").fill("Sayu")
    visitor.locator("[name=password]").fill(PASSWORD)
    yield "application_answered", submit(visitor)
    yield from each(visitor, "", own_faction=f"/{KEY}/{slug}/newcomer/")
    visitor.context.clear_cookies()
