"""Solo practice: one player, bots, and no GM."""

import json
from dataclasses import replace

import pytest

from factions import KEY, store
from factions.advice.rosters import skills_of
from factions.models import Character, Notebook
from factions.rules.classes import pool
from gm.archive import exporting, importing
from gm.archive.verify.checking import verify
from gm.contract.rules import Refused
from gm.games import bots, practice
from gm.models import Game, Notice, Turn
from gm.registry import KINDS
from gm.turns import resolving
from tests.support.cast import CLAN, account, everything, run_sweep, twice
from tests.support.client import Browser, crawl


class Solo:
    def __init__(self):
        self.player = Browser(account("player"))

    def form(self):
        return self.player.get(f"/practice/{KEY}/").form_with("side")

    @property
    def game(self):
        return Game.objects.get(gm=None)

    def page(self, path=""):
        return self.player.get(self.game.seats.get(number=1).get_absolute_url() + path)

    def limit(self, turns):
        Game.objects.update(settings=self.game.settings | {"turn_limit": turns})

    def play_turn(self):
        return self.page("orders/").form().send("suggest").form().send("ready")


@pytest.fixture
def solo(db):
    return Solo()


@pytest.fixture
def started(solo):
    solo.form().send(level="hard")
    return solo


@pytest.mark.parametrize("side", ["sect", "mafia", "police"])
def test_one_click_starts_a_game_against_the_two_other_kinds(solo, side):
    form = solo.form()
    page = twice(form, side=side)
    assert (page.url.endswith("/reports/0/"), "The guide" in page.text) == (True, False)
    kinds = [faction.kind for faction in store.load(solo.game).factions.values()]
    assert (kinds[0], set(kinds)) == (side, {"sect", "mafia", "police"})
    assert solo.game.turns.get(number=0).salts == {"1": form["salt"]}
    view = store.view(solo.game, 1)
    classes = [member.class_ for member in view.roster]
    assert all(pool(view.settings.classes, classes, skill) for skill in skills_of(side))


@pytest.mark.parametrize(("level", "seats"), [("easy", 6), ("hard", 4)])
def test_the_rivals_are_as_many_and_as_good_as_he_chose_and_his_stand_in_is_always_hard(
    solo, monkeypatch, level, seats
):
    def noting(name):
        return lambda seat, *told: played.add((seat, name)) or kind.tools.bot(seat, *told)

    played, kind = set(), KINDS[KEY]
    levels = {key: replace(each, bot=noting(key)) for key, each in kind.tools.practice.levels.items()}
    tools = replace(kind.tools, bot=noting("usual"), practice=replace(kind.tools.practice, levels=levels))
    monkeypatch.setitem(KINDS, KEY, replace(kind, tools=tools))
    solo.form().send(level=level, seats=seats)
    bots.suggestion(solo.game.seats.get(number=1), Turn.current(solo.game))
    assert played == {(1, "usual"), *((seat, level) for seat in range(2, seats + 1))}


@pytest.mark.parametrize("chosen", [{"level": "mean"}, {"seats": 2}, {"seats": 7}])
def test_no_other_level_or_number_of_factions_starts_a_game(solo, chosen):
    assert solo.form().force(**chosen).status == 400
    assert (start_by_api(solo, **chosen).json()["errors"][0]["field"], Game.objects.count()) == (*chosen, 0)


def start_by_api(solo, **chosen):
    headers = {"X-CSRFToken": solo.player.token()}
    return solo.player.client.post(
        "/api/v1/practice/", {"kind": KEY} | chosen, "application/json", headers=headers
    )


@pytest.mark.parametrize(
    ("chosen", "made"), [({}, ("hard", 3)), ({"level": "easy", "seats": 5}, ("easy", 5))]
)
def test_the_api_starts_three_factions_of_hard_bots_unless_it_is_told_otherwise(solo, chosen, made):
    start_by_api(solo, **chosen)
    assert (solo.game.level, solo.game.seats.count()) == made


def test_he_may_found_his_own_faction_and_that_starts_the_game(solo):
    form = solo.form()
    page = form.force(side="").form().send(name="Mine", kind="police", analyst=1)
    assert page.url.endswith("/reports/0/")
    assert [seat.title == "Mine" for seat in solo.game.seats.all()] == [True, False, False]


def test_a_turn_is_played_and_published_as_he_marks_himself_ready(started):
    suggested = twice(started.page("orders/").form(), "suggest")
    assert Turn.current(started.game).submission_of(started.game.seats.first()).content["orders"]
    assert twice(suggested.form(), "ready").url.endswith("/reports/1/")
    assert (started.game.turns_published, Notice.objects.count()) == (2, 0)


def test_his_button_says_that_it_plays_the_turn(started):
    page = started.page("orders/").form().send("suggest")
    assert ("Play the turn" in page.texts("button"), "ready" in page.text) == (True, False)


def test_he_is_no_gm_and_no_page_of_his_has_a_rivals_secret(started):
    started.play_turn()
    game, world = started.game, store.load(started.game)
    pages = crawl(started.player, "/")
    assert {page.status for page in pages.values()} == {200}
    own = game.seats.first().title
    known = {text for lead in world.leads if lead.faction == own for text in (lead.about, lead.value)}
    hidden = {
        text for c in world.characters.values() if c.faction != own for text in (c.code, c.name)
    } - known
    assert not [text for text in (*hidden, game.secret) if any(text in page.html for page in pages.values())]
    url = game.get_absolute_url()
    closed = [
        f"{url}{path}/"
        for path in ("turns/1", "export", "settings", "replay", "seats/2/reports/1", "seats/2/receipts/2")
    ]
    closed += [f"/{KEY}/{game.slug}/{path}/" for path in ("gm", "2")]
    assert {started.player.get(each).status for each in closed} == {404}


def test_the_end_opens_the_secrets_by_itself(started):
    started.limit(1)
    report = started.play_turn()
    assert started.game.status == "finalised"
    assert f"{started.game.get_absolute_url()}replay/" in report.links


def test_skipping_to_the_end_leads_to_the_replay_of_a_game_that_verifies(started):
    started.limit(4)
    page = twice(started.page().form(f"{started.game.slug}/practice/"), "1")
    assert (page.url.endswith("/replay/"), started.game.turns_published) == (True, 5)
    record = started.player.get(f"{started.game.get_absolute_url()}record/").response.content
    assert (verify(record).fault, len(json.loads(record)["turns"])) == (None, 5)


@pytest.mark.parametrize("level", ["easy", "lesson"])
def test_an_export_keeps_the_level_and_its_import_has_no_guide(solo, level):
    practice.start(solo.player.user, KINDS[KEY], "sect", "en", "key", "salt", level)
    file = json.loads(exporting.download(solo.game, None))
    copy = importing.create(importing.check_file(json.dumps(file).encode()), account("gm"))
    assert (copy.level, copy.guided) == (level, False)
    with pytest.raises(Refused):
        importing.check_file(json.dumps(file | {"level": "godlike"}).encode())
    del file["level"]
    assert importing.check_file(json.dumps(file).encode()).level == ""


def test_once_he_is_out_the_bots_play_on_without_him(started):
    started.limit(3)
    orders = started.page("orders/").form()
    Notebook.objects.all().delete()
    Character.objects.filter(faction__seat=1).update(fate="sudden")
    orders.send("ready")
    assert (started.game.seats.first().out, started.game.status) == (True, "finalised")
    assert started.game.turns_published == 4


def test_a_lost_task_is_found_by_the_sweep_while_the_page_waits(started, lost_tasks):
    lost_tasks()
    page = started.page().form(f"{started.game.slug}/practice/").send("1")
    assert (page.response["Refresh"], "The bots are playing the game out" in page.text) == ("1", True)
    assert [turn.number for turn in resolving.claimable()] == [1]


def test_with_no_gm_he_has_a_stuck_turn_tried_again_himself(started, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(resolving, "resolve", lambda _turn: 1 / 0)
        started.play_turn()
        run_sweep()
    page = started.player.get(f"{started.game.get_absolute_url()}practice/")
    assert ("could not be resolved" in page.text, "Refresh" in page.response) == (True, False)
    assert twice(page.form()).url.endswith("/reports/1/")
    assert not started.game.seats.first().bot


def test_only_he_can_delete_it_and_then_nothing_is_left(solo):
    stranger = Browser(account("stranger"))
    empty = everything()
    solo.form().send()
    solo.play_turn()
    form = solo.page().form("/delete/")
    stranger.post(form.action, {"csrfmiddlewaretoken": stranger.token()})
    assert Game.objects.exists()
    twice(form)
    assert everything() == empty


def test_a_game_with_a_gm_offers_no_suggestions(playing):
    form = playing.orders_form()
    assert ("action", "suggest") not in form.buttons
    assert (form.force(action="suggest").status, playing.saved()) == (400, None)


def test_a_founding_sent_by_the_api_without_its_ready_mark_is_shown_on_its_form(solo):
    solo.form().force(side="")
    sent = {"turn": 0, "revision": 0, "content": CLAN | {"roster": {"bandit": 1}}}
    assert solo.player.put(f"/api/v1{solo.game.get_absolute_url()}orders/", sent).status_code == 200
    assert solo.page().form()["name"] == CLAN["name"]


def test_the_waiting_page_stays_while_the_bots_think(db):
    player = Browser(account("solo"))
    game = practice.start(player.user, KINDS[KEY], "sect", "en", "key", "saltsalt").game
    practice.resolve_now(game)
    game.turns.filter(status="open").update(bots_due=True)
    assert player.get(f"{game.get_absolute_url()}practice/").response["Refresh"] == "1"
