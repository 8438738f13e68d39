"""Section 1, and the start of an NPC sect (8.8)."""

from dataclasses import replace
from typing import Any

import pytest

from dice import Dice
from factions.rules import turn
from factions.rules.classes import Stats
from factions.rules.founding import Founding, check_line_up
from factions.rules.refusals import Refusal
from factions.rules.report import report
from factions.rules.view import view_of
from factions.rules.world import Settings, World
from tests.support.factions.house_table import HOUSE_TABLE
from tests.support.factions.positions import order, play, position, told

FOUNDINGS = {
    1: Founding(name="Sect", kind="sect", roster={"gopokid": 1, "analyst": 1}, carrier="gopokid"),
    2: Founding(name="Clan", kind="mafia", roster={"bandit": 2}, carrier="bandit"),
    3: Founding(name="Squad", kind="police", roster={"fighter": 1}),
}


def started(settings: Settings | None = None) -> turn.Result:
    return turn.start(World(settings or Settings(classes=HOUSE_TABLE)), FOUNDINGS, Dice("secret", [], 0))


def classes(world: World, faction: str) -> list[str]:
    return sorted(member.class_ for member in world.members(faction))


def test_each_faction_keeps_what_it_did_not_spend_and_has_four_sponsors() -> None:
    world = started().world

    assert world.turn == 1
    assert [faction.coins for faction in world.factions.values()] == [110, 160, 160]
    assert [len(world.sponsors_of(name)) for name in world.factions] == [4, 4, 4]


def test_only_a_squad_gets_two_fighters_at_no_cost() -> None:
    world = started().world

    assert classes(world, "Squad") == ["fighter", "fighter", "fighter"]
    assert classes(world, "Clan") == ["bandit", "bandit"]


def test_only_a_sect_gets_a_notebook_on_the_character_it_picked() -> None:
    world = started().world

    (notebook,) = world.notebooks.values()
    assert (notebook.faction, world.characters[notebook.carrier or ""].class_) == ("Sect", "gopokid")


def test_prices_come_from_the_games_own_table() -> None:
    world = started(Settings(classes={**HOUSE_TABLE, "bandit": Stats(100, 4, 2, 0, 0)})).world

    assert world.factions["Clan"].coins == 50


def test_names_and_kinds_are_public_and_each_faction_is_told_its_own_start_only() -> None:
    result = started()

    assert told(result, "Clan", "founded") == [
        {"faction": "Sect", "kind": "sect"},
        {"faction": "Clan", "kind": "mafia"},
        {"faction": "Squad", "kind": "police"},
    ]
    assert [(each["coins"], each["carriers"]) for each in told(result, "Clan", "start")] == [(160, [])]


@pytest.mark.parametrize(("language", "ascii_only"), [("en", True), ("ru", False)])
def test_codes_and_names_are_in_the_games_language(language: Any, ascii_only: bool) -> None:
    world = started(Settings(language, HOUSE_TABLE)).world

    texts = [*world.sponsors, *world.characters, *(each.name for each in world.characters.values())]
    assert {text.isascii() for text in texts} == {ascii_only}


@pytest.mark.parametrize(
    "founding",
    [
        {"kind": "sect", "roster": {"follower": 5}, "carrier": "follower"},
        {"kind": "mafia", "roster": {"follower": 5, "gopokid": 1, "supporter": 1}},
        {"kind": "police", "roster": {"fighter": 5}},
        {"kind": "police"},
    ],
)
def test_a_faction_may_spend_its_last_coin_and_a_squad_none(founding: dict[str, Any]) -> None:
    Founding(name="New", **founding).check(Settings(classes=HOUSE_TABLE), ["Old"])


@pytest.mark.parametrize(
    ("founding", "why"),
    [
        ({"kind": "mafia", "roster": {"bandit": 0}}, "empty_roster"),
        ({"kind": "mafia", "roster": {"gopokid": 13}}, "roster_too_dear"),
        ({"kind": "police", "roster": {"analyst": 3}}, "roster_too_dear"),
        ({"kind": "sect", "roster": {"gopokid": 1}}, "carrier_not_bought"),
        ({"kind": "sect", "roster": {"gopokid": 1}, "carrier": "analyst"}, "carrier_not_bought"),
        ({"kind": "police", "name": "o-L d"}, "name_taken"),
        ({"kind": "police", "name": " - "}, "blank"),
    ],
)
def test_a_founding_against_the_rules_is_refused(founding: dict[str, Any], why: str) -> None:
    with pytest.raises(Refusal) as refusal:
        Founding(**{"name": "New", **founding}).check(Settings(classes=HOUSE_TABLE), ["Old"])

    assert refusal.value.why == why


@pytest.mark.parametrize(
    ("kinds", "why"), [(["sect"], "too_few_factions"), (["police", "police"], "only_police")]
)
def test_a_game_needs_two_factions_and_one_that_is_not_police(kinds: Any, why: str) -> None:
    with pytest.raises(Refusal) as refusal:
        check_line_up(kinds)

    assert refusal.value.why == why


def giving_up(do: str = "destroy", settings: Settings | None = None) -> turn.Result:
    world = position(settings, carrier="Granite", Squad="Granite", Clan="Kid")
    return play(world, Squad=[order(do, "Granite", notebook="Black")])


def test_an_npc_sect_has_a_sects_start_and_the_notebook_on_its_dearest_member() -> None:
    world = giving_up().world

    *_, sect = world.factions.values()
    assert (sect.kind, sect.npc, sect.seat, sect.coins) == ("sect", True, 3, 10)
    assert classes(world, sect.name) == ["analyst", "follower", "follower", "follower"]
    assert len(world.sponsors_of(sect.name)) == 4
    (notebook,) = world.notebooks.values()
    carrier = world.characters[notebook.carrier or ""]
    assert (notebook.id, carrier.faction, carrier.class_) == ("Black", sect.name, "analyst")
    assert view_of(world, sect.name).leads == ()


def test_an_npc_sect_gets_one_member_from_a_table_that_it_cannot_afford() -> None:
    table = {class_: replace(stats, price=stats.price + 500) for class_, stats in HOUSE_TABLE.items()}
    world = giving_up(settings=Settings(classes=table)).world

    *_, sect = world.factions.values()
    assert (classes(world, sect.name), sect.coins) == (["gopokid"], 0)


def test_an_npc_sects_name_is_announced_and_its_cause_is_not() -> None:
    destroyed, discarded = giving_up("destroy"), giving_up("discard")

    assert told(destroyed, "Clan", "sect_appeared") == [{"faction": list(destroyed.world.factions)[2]}]
    assert report(destroyed.events, "Clan") == report(discarded.events, "Clan")


def test_an_npc_sect_acts_from_the_next_turn() -> None:
    world = giving_up().world
    notebook = world.notebooks["Black"]

    orders: Any = {notebook.faction: [{"do": "write", "by": [notebook.carrier], "name": "Real Kid"}]}
    assert play(world, **orders).world.characters["Kid"].fate == "sudden"
