"""Deleting a game in which nobody else has a stake."""

from gm.archive import exporting, importing
from gm.models import Game
from mafia.models import Extra, LeftOut
from tests.support.client import Browser
from tests.support.mafia.club import standings
from tests.support.mafia.finished import Evening
from tests.support.mafia.party import Party, account


def delete(browser, game):
    return browser.post(
        f"/games/{game.slug}/delete/", {"confirm": "yes", "csrfmiddlewaretoken": browser.token()}
    )


def test_field_fault_30_a_table_is_deleted_only_after_a_confirmation_and_leaves_the_rating(db):
    game, gm = Evening().town_wins().game, Browser(account("gm"))
    Extra.objects.create(game=game, seat=1, points=1)
    delete(Browser(account("outsider")), game)
    form = gm.get(f"/games/{game.slug}/delete/").form()
    assert standings()["Owl"] == (1, 4)
    LeftOut.objects.create(game=game)
    assert "“Tuesday” is deleted" in form.send("yes").text
    assert (form.send("yes").url, Game.objects.count(), standings()) == ("/", 0, {})


def test_a_lobby_or_an_imported_copy_is_deleted_only_by_its_gm_and_with_nobody_else_in_it(db):
    party, helper = Party(), Browser(account("helper"))
    assert "Other people are in this game: owl, fox" in delete(party.gm, party.game).text
    party.deal()
    assert "has started cannot be deleted" in delete(party.gm, party.game).text

    copy = importing.create(importing.check_file(exporting.whole(party.game).text().encode()), party.referee)
    assert f"/games/{copy.slug}/delete/" in party.gm.get(f"/games/{copy.slug}/settings/").links
    copy.co_gms.add(helper.user)
    assert "Only the GM who made" in delete(helper, copy).text
    assert "Other people are in this game: helper." in delete(party.gm, copy).text
    copy.co_gms.clear()
    copy.applications.create(user=helper.user, text="Me too")
    assert "Answer him first" in delete(party.gm, copy).text
    copy.applications.update(status="declined")
    delete(party.gm, copy)
    assert list(Game.objects.all()) == [party.game]
