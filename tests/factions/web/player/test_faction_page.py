import re

import pytest

from factions.models import Character, Faction
from gm.web import portraits


def needs(playing):
    page = playing.page()
    return page.texts("strong")[:-1], re.findall('href="([^"]+)"', page.html.partition('"needs')[2])


def write(playing, name):
    playing.order(1, {"do": "write", "by": [playing.notebook.carrier], "name": name})


def leaf(playing):
    return [each for each in playing.page().texts("li") if each.startswith("Turn ")]


def test_it_shows_the_roster_the_lost_the_money_and_the_notebook(playing):
    taken, dead = (code for code in playing.codes("follower") if code != playing.notebook.carrier)
    playing.capture(taken, "Docks")
    Character.objects.filter(code=dead).update(fate="sudden")
    Faction.objects.filter(name="Apples").update(coins=77)
    page = playing.page()
    assert page.texts("span", "class") == ["Follower", "Analyst"]
    people = page.text.partition("Your people")[2]
    free, captive, buried = people.replace("The dead", "Held captive").split("Held captive")
    assert (playing.notebook.carrier in free, taken in captive, dead in buried) == (True, True, True)
    facts = ["force 2, robbery 1, investigation 4", "77 coins", "sponsors pay 20 coins", playing.notebook.id]
    assert [each for each in (*facts, *playing.world.sponsors_of("Apples")) if each not in page.text] == []
    assert "2 of 2 idle" in page.text


def test_a_new_faction_is_asked_for_nothing_but_orders(playing):
    assert needs(playing)[0] == []


def test_it_leads_from_an_unguarded_captive_to_a_guard_order_and_then_names_his_guard(playing):
    captive, (analyst,) = playing.codes("bandit", "Docks")[0], playing.codes("analyst")
    playing.capture(captive)
    assert playing.page("orders/").texts("p", "caution") == [f"Unguarded, and will escape: {captive}."]
    titles, links = needs(playing)
    assert titles == ["Your captive has no guard"]
    assert playing.player.get(links[0]).form().send(by=analyst).texts("p", "caution") == []
    assert f"{captive} Docks Guarded by {analyst}" in playing.page().text
    assert needs(playing)[0] == []


def test_it_asks_for_a_rescue_until_one_is_ordered(playing):
    taken, rescuer = (code for code in playing.codes("follower") if code != playing.notebook.carrier)
    playing.capture(taken, "Docks")
    titles, links = needs(playing)
    assert titles == ["One of yours needs rescuing"]
    playing.player.get(links[0]).form().send(by=rescuer)
    assert (playing.saved().content["orders"][0]["target"], needs(playing)[0]) == (taken, [])


@pytest.mark.parametrize("confirmed", [True, False])
def test_only_a_confirmed_name_is_ready_to_write(playing, confirmed):
    playing.tell("name", "Grey Owl 12", "Ivan Petrov", confirmed)
    assert needs(playing)[0] == ["A name is ready to write"] * confirmed


def test_as_in_the_suggestions_nobody_is_told_to_write_the_name_of_his_own_man(playing):
    own = playing.world.free("Apples")[0]
    playing.tell("name", own.code, own.name)
    assert needs(playing)[0] == []


def test_a_name_is_not_asked_for_once_it_is_ordered_or_written_or_the_turn_is_closed(playing):
    playing.tell("name", "Grey Owl 12", "Ivan Petrov")
    playing.player.get(needs(playing)[1][0]).form().send()
    assert (needs(playing)[0], leaf(playing)) == ([], ["Turn 1 Ivan Petrov this turn"])
    playing.play()
    assert needs(playing)[0] == []
    playing.tell("name", "Old Baker 3", "Anna Orlova")
    playing.close()
    assert needs(playing)[0] == []


def test_a_faction_without_a_notebook_is_not_told_to_write(playing):
    playing.tell("name", "Grey Owl 12", "Ivan Petrov")
    playing.order(1, {"do": "pass", "notebook": playing.notebook.id, "to_faction": "Docks"})
    assert needs(playing)[0] == []


def test_the_notebook_keeps_what_came_of_each_name_and_its_writer_needs_a_guard_for_a_while(playing):
    known, unknown = playing.world.free("Docks")[:2]
    playing.tell("name", known.code, known.name)
    for name in ("<i>Nobody</i>", known.name, unknown.name):
        write(playing, name)
        playing.play()
    assert leaf(playing) == [
        "Turn 1 <i>Nobody</i> no effect",
        f"Turn 2 {known.name} {known.code} death",
        f"Turn 3 {unknown.name} death",
    ]
    assert portraits.address(unknown.code) not in playing.page().html
    titles, links = needs(playing)
    assert titles == ["The notebook has no guard"]
    playing.player.get(links[0]).form().send(by=playing.codes("analyst"))
    assert needs(playing)[0] == []
    playing.order(1)
    for _turn in range(3):
        assert needs(playing)[0] == titles
        playing.play()
    assert needs(playing)[0] == []


def test_the_names_stay_when_the_notebook_is_gone_and_its_new_owner_cannot_read_them(playing):
    write(playing, "Ivan Petrov")
    playing.play()
    playing.order(1, {"do": "pass", "notebook": playing.notebook.id, "to_faction": "Docks"})
    playing.play()
    assert leaf(playing) == ["Turn 1 Ivan Petrov no effect"]
    assert "You have no notebook now." in playing.page().text
    theirs = playing.rival.get(playing.desk(2)).text
    assert (f"Notebook {playing.notebook.id}" in theirs, "Ivan Petrov" in theirs) == (True, False)


def test_a_large_roster_is_folded_by_class_and_loses_nobody(playing):
    playing.close()
    playing.rule("characters", faction="Apples", **{"class": "bandit", "number": 20})
    playing.publish()
    page = playing.page()
    assert [each.partition(" force")[0] for each in page.texts("summary")[1:4]] == [
        "Follower × 3",
        "Bandit × 20",
        "Analyst × 1",
    ]
    assert [each.name for each in playing.world.free("Apples") if each.name not in page.text] == []
    assert 'class="mug"' not in page.html
