"""Orders from people and from suggestions, the player's place, rescues and what a fight risks."""

import json
from typing import get_args

import pytest

from factions.advice.odds import Odds
from factions.advice.risks import Raid
from factions.advice.suggesting import Reason
from factions.web.orders.catalogue import DESCRIPTIONS
from factions.wording.odds import word_odds
from factions.wording.suggestions import REASONS
from gm.archive import reading
from tests.support.cast import everything, twice
from tests.support.factions.knowing import view
from tests.support.programs import Program


def adds(form):
    """The value of "add all", and then of each Add."""
    return [value for _name, value in form.buttons if value.startswith("add:")]


def kinds(cast):
    return [order["do"] for order in cast.saved().content["orders"]]


def landing(form, press=None, **typed):
    response = form.browser.post(form.action, form.filled(press, **typed), follow=False).response
    return response.url.rpartition("/")[2]


def test_every_reason_has_words():
    assert set(REASONS) == set(get_args(Reason))


def test_an_idle_person_leads_to_what_he_can_do_and_on_to_the_form_with_him_ticked(playing):
    (analyst,) = playing.codes("analyst")
    people = [link for link in playing.page("orders/").links if "?by=" in link]
    (page,) = (page for page in map(playing.player.get, people) if page.texts("h1") == [analyst])
    jobs = [link for link in page.links if "?by=" in link]
    offered = [link.split("/")[-2] for link in jobs]
    assert (len(people), offered[0]) == (4, "gather")
    assert offered.index("find_sponsors") < offered.index("guard") < offered.index("find_name")
    playing.tell("suspect", "Rat")
    again = [link.split("/")[-2] for link in playing.player.get(page.url).links if "?by=" in link]
    assert again.index("find_name") < again.index("find_sponsors")
    assert not {"rob", "attack", "write"} & set(offered)
    playing.player.get(jobs[0]).form().send()
    assert playing.saved().content["orders"][0]["by"] == [analyst]
    assert "At work" in playing.player.get(page.url).text


def test_the_list_is_sent_without_the_pages_fragment_so_that_a_refusal_is_in_view(playing):
    assert (
        f'<form method="post" action="{playing.desk()}orders/" class="planning">'
        in playing.page("orders/").html
    )


def test_a_link_ticks_only_the_idle_whom_it_names(playing):
    busy, *others = playing.codes("follower")
    playing.form("rob").send(by=busy)

    def ticked(query):
        return sorted(playing.page(f"orders/inquest/?{query}").form().values["by"])

    assert ticked("all=follower") == sorted(others)
    assert ticked(f"by={others[0].upper()}&by={busy}&by=Nobody&target=Baker") == [others[0]]


def test_a_suggestion_has_its_reason_and_odds_and_a_double_tap_adds_it_once(playing):
    playing.tell("robbery", "Old Baker")
    page = playing.page("orders/")
    assert "Hold an inquest: Old Baker No culprit of this crime is confirmed yet." in page.text
    assert page.texts("p", "odds")[0].startswith("For each culprit, 8 dice: confirmed 33.4%")
    after = twice(page.form(), adds(page.form())[1])
    assert (kinds(playing), after.texts("p", "told")) == (["inquest"], ["Saved: Hold an inquest: Old Baker."])


def test_all_the_suggestions_are_added_at_once(playing):
    playing.tell("name", "Grey Owl", "Ivan Petrov")
    playing.capture(playing.codes("bandit", "Docks")[0])
    form = playing.orders_form()
    twice(form, adds(form)[0])
    assert kinds(playing) == ["guard", "write", "gather"]


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda cast: cast.form("rob").send(all="follower"),
        lambda cast: cast.tell("robbery", "Old Baker"),
        lambda cast: cast.change(suggestions=False),
        lambda cast: cast.close(),
        lambda cast: cast.play(),
    ],
    ids=["another order", "a new lead", "turned off", "closed", "the next turn"],
)
def test_a_stale_add_adds_nothing_and_says_so(playing, meanwhile):
    form = playing.orders_form()
    meanwhile(playing)
    before = everything()
    assert (form.send(adds(form)[0]).alerts, everything()) == (1, before)


def test_the_gm_turns_suggestions_off_in_a_running_game_and_an_export_keeps_that(playing):
    assert adds(playing.orders_form())
    playing.gm.get(f"{playing.url}settings/").form().send(suggestions=False)
    assert adds(playing.orders_form()) == []
    playing.end()
    playing.publish()
    file = json.loads(playing.gm.get(f"{playing.url}export/").html)
    assert reading.read(json.dumps(file).encode()).suggestions is False
    del file["suggestions"]
    assert reading.read(json.dumps(file).encode()).suggestions is True


def test_every_change_comes_back_to_its_place(playing):
    first, second, _third = playing.codes("follower")
    assert landing(playing.form("rob"), by=first) == "#order-1"
    assert landing(playing.form("gather"), by=second) == "#order-2"
    form = playing.orders_form()
    assert landing(form, adds(form)[1]) == "#suggested"
    assert landing(playing.orders_form(), "up:3") == "?moved=2#order-2"
    assert playing.page("orders/?moved=2").html.count("<details open>") == 1
    playing.orders_form().send("ready")
    assert landing(playing.orders_form(), "remove:3") == "#order-2"
    page = playing.page("orders/")
    assert page.texts("p", "told") == ["Removed: Gather information. You are no longer marked ready."]
    assert {"order-2", "suggested", "at-work", "standing"} <= page.ids


def test_an_attack_shows_what_it_risks_against_a_known_class_or_three_supposed_defenders(playing):
    def table():
        return playing.form("attack").send("page", target="Grey Owl", all="follower").texts("tr")

    assert table() == [
        "6 dice, if you meet you win he dies your losses",
        "a weak one 1 98% 98% 0.5",
        "a middling one 4 68% 98% 1.9",
        "a guarded one 9 8% 89% 2.9",
    ]
    playing.tell("class", "Grey Owl", "analyst")
    assert table()[1:] == ["analyst 1 98% 98% 0.5", "a guarded one 6 31% 89% 2.5"]
    given = {"do": "attack", "by": playing.codes("follower"), "target": "Grey Owl"}
    (case,) = Program(playing.player.user)("POST", f"{playing.api}odds/", {"order": given})["odds"]
    assert (case["risks"][0]["win"], case["risks"][0]["losses"]) == (63 / 64, 0.5)


def test_a_span_of_chances_that_ends_near_a_certainty_has_no_arrow():
    risks = Raid(view().settings.classes, ["fighter"] * 3, "kill").risks(15)
    assert 0.995 < risks[0].win < 1
    (_win, span), _losses = word_odds(Odds(15, {}, risks=risks), DESCRIPTIONS["attack"]).figures
    assert span.endswith("\N{EN DASH}99%")


def test_a_rescue_is_called_one_in_the_menu_the_form_and_the_list(playing):
    taken, *_others = (code for code in playing.codes("follower") if code != playing.notebook.carrier)
    playing.capture(taken, "Docks")
    menu = playing.page("orders/")
    assert f"Rescue {taken}" in menu.texts("a", "banner")
    (link,) = (link for link in menu.links if "/attack/?target=" in link)
    page = playing.player.get(link)
    assert page.texts("h1") == ["Rescue"]
    preview = page.form().send("page", all="follower")
    assert "he is freed" in preview.text and "A notebook goes into this fight." in preview.text
    assert preview.form().send().texts("p", "order-title") == [f"1. Rescue: {taken} kill"]


def test_a_rescue_is_called_one_on_the_receipt_and_even_if_it_is_cancelled(playing):
    taken, rescuer = (code for code in playing.codes("follower") if code != playing.notebook.carrier)
    playing.capture(taken, "Docks")
    writing = {
        "do": "write",
        "by": [playing.notebook.carrier],
        "name": playing.world.characters[rescuer].name,
    }
    playing.order(1, writing, {"do": "attack", "by": [rescuer], "target": taken})
    assert f"rescue: “{taken}”" in playing.player.get(f"{playing.url}seats/1/turn-sheet/").text
    playing.close()
    review = playing.gm.get(f"{playing.url}turns/1/")
    assert ("Rescue" in review.texts("span", "verb"), "Attack" in review.text) == (True, False)
    playing.publish()
    assert f"Rescue: {taken} cancelled" in playing.player.get(f"{playing.url}seats/1/reports/1/").texts(
        "p", "deed"
    )
    assert f"2. Rescue: {taken} kill" in playing.player.get(f"{playing.url}seats/1/receipts/1/").texts(
        "p", "order-title"
    )


def test_one_who_has_left_a_trail_is_marked_in_the_form(playing):
    victim = playing.world.members("Docks")[0]
    assert "has left a trail" not in playing.page("orders/rob/").text
    playing.form("write").send(name=victim.name)
    playing.play()
    text = playing.page("orders/rob/").text
    assert f"{playing.notebook.carrier} notebook has left a trail" in text
    assert text.count("has left a trail") == 1
