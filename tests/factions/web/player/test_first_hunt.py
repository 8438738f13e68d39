"""The first hunt, on its pages."""

import pytest

from factions import KEY, store
from gm.archive.verify.checking import verify
from gm.models import Game, Turn
from tests.support.cast import account, twice
from tests.support.client import Browser


class Hunt:
    def __init__(self):
        self.player = Browser(account("player"))
        self.first = twice(self.player.get("/").form(f"/practice/{KEY}/"))
        self.seat = self.player.user.seats.get()
        self.view = store.view(self.seat.game, 1)

    def page(self, path=""):
        return self.player.get(self.seat.get_absolute_url() + path)

    def order(self, *orders, ready=False):
        turn = Turn.current(self.seat.game)
        sent = {"turn": turn.number, "revision": 0, "content": {"orders": orders}, "ready": ready}
        assert self.player.put(f"/api/v1{self.seat.game.get_absolute_url()}orders/", sent).status_code == 200

    def saved(self):
        return [
            each["do"] for each in Turn.current(self.seat.game).submission_of(self.seat).content["orders"]
        ]


@pytest.fixture
def hunt(db):
    return Hunt()


def test_the_guides_buttons_alone_win_a_game_that_verifies_and_start_the_next(hunt):
    page = hunt.first
    while "Case closed" not in page.text:
        page = twice(twice(page.form("/guide/")).form("/guide/"), "turn")
        assert "/reports/" in page.url
        assert [link for link in page.links if "?target=" in link] == []
    game = Game.objects.get()
    (robber,) = store.load(game).members(game.seats.get(number=2).title)
    assert (robber.fate, robber.name in page.texts("span", "hand")) == ("sudden", True)
    assert verify(hunt.player.get(f"{game.get_absolute_url()}record/").response.content).proved
    following = twice(page.form(f"/practice/{KEY}/"), "easy")
    assert (following.url.endswith("/reports/0/"), "The guide" in following.text) == (True, False)
    assert Game.objects.exclude(pk=game.pk).get().level == "easy"


def test_it_is_on_each_of_his_pages_but_an_orders_form(hunt):
    pages = [hunt.first, *map(hunt.page, ("", "orders/", "dossier/", "ledger/"))]
    pages.append(hunt.player.get(f"{hunt.seat.game.get_absolute_url()}rules/"))
    assert all("step 1 of 4" in page.text for page in pages)
    assert "The guide" not in hunt.page("orders/gather/").text


def test_nothing_else_is_suggested_until_the_guide_has_no_step(hunt):
    assert "Suggested" not in hunt.page("orders/").texts("h2")
    (book,) = hunt.view.notebooks
    hunt.order({"do": "destroy", "notebook": book.id, "by": [book.carrier]}, ready=True)
    assert "Suggested" in hunt.page("orders/").texts("h2")


def test_an_order_that_he_gives_himself_counts_as_the_step(hunt):
    hunt.order({"do": "gather", "by": [hunt.view.free[0].code]})
    assert hunt.page().form("/guide/").buttons == [("play", "turn")]


def test_it_says_beforehand_that_it_would_replace_his_orders(hunt):
    hunt.order({"do": "rob", "by": [member.code for member in hunt.view.free]})
    page = hunt.page()
    assert "it would replace them" in page.text
    page.form("/guide/").send()
    assert hunt.saved() == ["gather"]


def test_a_button_on_an_old_page_changes_nothing(hunt):
    old = hunt.page().form("/guide/")
    hunt.order({"do": "rob", "by": [hunt.view.notebooks[0].carrier]})
    assert ("Something newer was saved" in old.send().text, hunt.saved()) == (True, ["rob"])


def test_without_his_notebook_he_is_offered_a_new_hunt(hunt):
    (book,) = hunt.view.notebooks
    hunt.order({"do": "destroy", "notebook": book.id, "by": [book.carrier]}, ready=True)
    page = hunt.page()
    assert "The robber got away" in page.text
    assert "step 1 of 4" in page.form(f"/practice/{KEY}/").send("lesson").text
