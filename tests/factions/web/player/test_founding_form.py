import pytest

from tests.support.cast import CLAN


def found(cast, **typed):
    return cast.player.get(f"{cast.desk()}found/").form().send(**typed)


@pytest.mark.parametrize(
    ("kind", "coins", "classes", "notebooks"),
    [
        ("sect", 155, ["bandit"], 1),
        ("mafia", 205, ["bandit"], 0),
        ("police", 155, ["bandit", "fighter", "fighter"], 0),
    ],
)
def test_each_kind_of_faction_is_founded_through_the_form(cast, kind, coins, classes, notebooks):
    found(cast, name="Яблоки", kind=kind, bandit=1, carrier="bandit")
    cast.send(2, CLAN)
    cast.gm.get(cast.url).form("start/").send().form("/publish/1/").send()
    world = cast.world
    assert (world.factions["Яблоки"].coins, len(world.notebooks)) == (coins, notebooks)
    assert [member.class_ for member in world.members("Яблоки")] == classes


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"name": "DOCKS"}, "name"),
        ({"name": "- -"}, "name"),
        ({"follower": "6"}, "roster"),
        ({"follower": "0"}, "roster"),
        ({"follower": "-1"}, "follower"),
        ({"carrier": "analyst"}, "carrier"),
    ],
)
def test_a_bad_founding_gets_a_message_at_its_field_and_keeps_what_was_typed(cast, typed, field):
    cast.send(2, CLAN)
    typed = {"name": "Apples", "kind": "sect", "follower": "2", "carrier": "follower"} | typed
    page = found(cast, **typed)
    assert (page.faults, cast.saved()) == ({field}, None)
    assert {name: page.form()[name] for name in typed} == typed


def test_a_founding_comes_back_in_its_form_and_can_be_changed_under_the_same_name(cast):
    cast.found()
    before = cast.saved().content
    found(cast, follower=1)
    assert cast.saved().content == before | {"roster": {"follower": 1, "analyst": 1}}


def test_a_change_that_comes_after_the_start_is_refused_with_its_text(cast):
    cast.found()
    stale = cast.player.get(f"{cast.desk()}found/").form()
    cast.gm.get(cast.url).form("start/").send()
    page = stale.send(name="Pears")
    assert (page.alerts, page.form()["name"], cast.saved().content["name"]) == (1, "Pears", "Apples")
