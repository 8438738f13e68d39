"""Starting a live table, and which of the host's pages it has."""

import json

import pytest

from gm.archive import exporting, importing
from gm.contract.rules import Refused
from gm.games import live
from gm.models import Game, Invitation
from mafia import store
from mafia.rules.roles import BAZPORS
from tests.support.client import CSRF, Browser, crawl
from tests.support.mafia.finished import Evening
from tests.support.mafia.moderator import Moderator
from tests.support.mafia.party import NAMES, Party, account

pytestmark = pytest.mark.django_db

TEN = "\r\n".join(NAMES[:10])


def names(game):
    return [player.name for _seat, player in sorted(store.load(game).players.items())]


def start(form, **typed):
    return form.send("check", **typed).form().send("start")


def test_a_new_table_says_what_is_wrong_and_keeps_what_was_typed():
    form = Browser(account("gm")).get("/bazpors/table/").form()
    for typed, why in [
        (f"{TEN}\r\nOtter", "for 10 / 12 / 13 players, not 11"),
        (TEN.replace("Fox", "owl"), "owl: Somebody at this table already has that name."),
        (TEN.replace("Fox", "x" * 41), "at most 40 characters"),
    ]:
        page = form.send("check", names=typed)
        assert why in page.text
        assert page.form()["names"] == typed
    assert form.send("check", names=TEN, **{"rules-draw_after": -1}).faults == {"rules-draw_after"}
    assert not Game.objects.exists()


def test_the_same_form_makes_one_game_and_the_next_table_starts_from_it():
    gm = Browser(account("gm"))
    assert "/sport-mafia/table/" in gm.get("/").links
    form = gm.get("/sport-mafia/table/").form()
    typed = {"names": TEN, "shuffle": True, "rules-ties": "official"}
    checked = form.send("check", **typed).form()
    assert checked.send("start").url == checked.send("start").url
    game = Game.objects.get()
    assert (game.mode.at_table, game.turns_published, game.settings["speeches"]) == (True, 1, "in_turn")
    assert sorted(names(game)) == sorted(NAMES[:10])
    assert names(game) != NAMES[:10]
    assert not Invitation.objects.exists()

    again = gm.get("/sport-mafia/table/").form()
    assert (again["title"], again["names"].split(), again["rules-ties"]) == (
        "Game 2",
        names(game),
        "official",
    )
    start(form, names=TEN.replace("Owl", "Wren"))
    assert gm.get("/sport-mafia/table/").form()["names"].startswith("Wren")
    assert gm.get(f"/sport-mafia/table/?after={game.slug}").form()["names"].split() == names(game)
    assert Browser(account("other")).get(f"/sport-mafia/table/?after={game.slug}").form()["names"] == ""


def test_only_the_names_and_cards_that_were_shown_are_dealt():
    gm = Browser(account("gm"))
    pasted = "Friday\n" + "\n".join(f"{n + (n > 2)}) {name}" for n, name in enumerate(NAMES[:9], 1))
    page = gm.get("/sport-mafia/table/").form().send("check", names=pasted)
    for said in ("seat nobody: Friday", "numbered anew", "house rule. The cards: don, mafia ×2, sheriff"):
        assert said in page.text
    page = page.form().send("start", **{"rules-short_table": "two"})
    assert "The cards: don, mafia, sheriff, citizen ×6." in page.text
    page = page.form().send("start", names=pasted.replace("Owl", "Wren"))
    assert "have changed" in page.text
    assert not Game.objects.exists()
    page.form().send("start")
    assert gm.get(page.url).form()["names"] == page.form()["names"]
    game = Game.objects.get()
    assert (names(game), len(store.load(game).mafia)) == (["Wren", *NAMES[1:9]], 2)
    gm.get("/sport-mafia/table/").form().send("start")
    assert names(Game.objects.exclude(pk=game.pk).get()) == names(game)


def test_the_clubs_players_are_picked_without_javascript_and_a_slip_is_pointed_out():
    Evening().draw()
    form = Browser(account("gm")).get("/sport-mafia/table/").form()
    page = form.send("check", names="1. Olw\n2. Fox\n3. Wren ❌", picked=NAMES[1:9])
    assert page.form()["names"].splitlines() == ["Olw", *NAMES[1:9], "Reserve:", "3. Wren ❌"]
    assert "Olw new to the club A slip? The club has: Owl" in page.text
    assert page.text.count("new to the club") == 1


def test_real_cards_must_be_the_line_up():
    form = start(Browser(account("gm")).get("/sport-mafia/table/").form(), names=TEN, deal="cards").form()
    page = form.send("cards", seat1="don", seat2="don", seat3="sheriff")
    assert "Too many: don, citizen. Missing: mafia ×2." in page.text
    assert page.form()["seat3"] == "sheriff"
    assert Game.objects.get().turns_published == 0
    page = page.form().send("cards", seat2="mafia", seat4="mafia")
    assert page.texts("p", "say") == ["Night falls. Everybody, close your eyes."]
    assert store.load(Game.objects.get()).mafia == [1, 2, 4]


def test_names_stay_text():
    gm = Browser(account("gm"))
    typed = {"names": "<i>Players:\n" + TEN.replace("Owl", "<i>%s{0}"), "deal": "cards"}
    shown = gm.get("/bazpors/table/").form().send("check", **typed)
    page = shown.form().send("start")
    for each in (
        shown,
        page,
        page.form().send("site"),
        *(gm.get(page.url + to) for to in ("rule/", "roles/")),
    ):
        assert "<i>%s{0}" in each.text
        assert "i" not in each.tags


def test_a_live_game_has_none_of_the_pages_for_play_by_post():
    gm = Moderator().until("speeches-1-1")
    before = live.mark(gm.game), gm.game.acts.count()
    paths = "settings talk talk/all end seats start pause resume co-gms seats/1/enter seats/1/replace"
    paths += " seats/1/talk seats/1/reports/0 turns/1 turns/1/take-back turns/1/unrule/1/0"
    paths += " turns/2/close turns/2/extend turns/2/reopen turns/2/retry turns/2/publish/1 turns/2/play-on"
    urls = [f"/games/{gm.slug}/{path}/" for path in paths.split()]
    for url in [*urls, gm.url.removesuffix("table/"), f"/sport-mafia/{gm.slug}/1/"]:
        assert gm.browser.get(url).status == gm.browser.post(url, {CSRF: gm.browser.token()}).status == 404, (
            url
        )
    assert (live.mark(gm.game), gm.game.acts.count()) == before


def test_no_link_of_a_live_game_leads_nowhere():
    gm = Moderator(BAZPORS, deal="site").follow("dusk")
    pages = crawl(gm.browser, "/")
    gm.rule("end").page.form("/finalise/").send()
    for crawled in (pages, crawl(gm.browser, "/")):
        assert {url: page.status for url, page in crawled.items() if page.status != 200} == {}


def test_the_table_is_for_the_gm_of_a_live_game_alone():
    gm, party = Moderator(), Party()
    for path in ("", "back/", "rule/", "roles/"):
        for person, url in ((party.player(1), gm.url), (party.gm, gm.url.replace(gm.slug, party.slug))):
            assert person.post(url + path, {CSRF: person.token(), "mark": "0.0.0"}).status == 404


def test_a_file_of_a_table_that_lacks_a_players_name_is_refused():
    gm = Moderator()
    live.step_back(gm.game, live.mark(gm.game), gm.user)
    file = json.loads(exporting.whole(gm.game).text())
    del file["turns"][0]["submissions"][3]
    with pytest.raises(Refused):
        importing.check_file(json.dumps(file).encode())
