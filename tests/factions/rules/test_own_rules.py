"""Rule 13 where a scenario cannot show it: foundings, NPC sects and amendments."""

from collections import Counter
from dataclasses import replace

import pytest

from dice import Dice
from factions.rules import turn
from factions.rules.amendments import Amendment, amendable, with_amendments
from factions.rules.classes import Stats
from factions.rules.founding import Founding, npc_roster
from factions.rules.game import DeathNote
from factions.rules.world import Settings, World
from gm.contract.rules import Refused
from tests.support.factions.house_table import HOUSE_TABLE

RULES = DeathNote()
TABLE = {
    "pawn": Stats(10, 1, 1, 1, 1),
    "cop": Stats(5, 1, 0, 0, 0, kinds=("police",)),
    "priest": Stats(30, 1, 0, 3, 0, kinds=("sect",)),
    "god": Stats(70, 9, 0, 0, 0, kinds=("sect",)),
}


def test_a_faction_starts_with_the_games_own_numbers_and_a_squad_with_the_class_that_the_gm_named():
    numbers = {"start_coins": 60, "clan_coins": 7, "start_sponsors": 1, "squad_recruits": 3}
    foundings = {
        1: Founding(name="Clan", kind="mafia", roster={"pawn": 2}),
        2: Founding(name="Squad", kind="police"),
    }
    opening = World(Settings(classes=TABLE, squad_class="pawn", **numbers))
    world = turn.start(opening, foundings, Dice("secret", (), 0)).world
    assert [(each.coins, len(world.sponsors_of(each.name))) for each in world.playing()] == [(47, 1), (60, 1)]
    assert Counter(each.class_ for each in world.members("Squad")) == {"pawn": 3}


@pytest.mark.parametrize(
    ("kind", "roster", "code"),
    [
        ("mafia", {"cop": 1}, "class_closed"),
        ("mafia", {"pawn": 1, "fighter": 0}, "no_such_class"),
        ("police", {}, "empty_roster"),
        ("sect", {"pawn": 250, "priest": 250, "god": 1}, "too_many_characters"),
    ],
)
def test_a_roster_is_refused_by_the_games_own_rules(kind, roster, code):
    opening = World(Settings(classes=TABLE, squad_recruits=0, start_coins=100_000))
    with pytest.raises(Refused) as refused:
        RULES.accept(opening, 1, {"name": "New", "kind": kind, "roster": roster}, [])
    assert refused.value.problems[0].code == code


@pytest.mark.parametrize(
    ("table", "coins", "roster"),
    [
        (TABLE, 200, {"god": 1, "priest": 3, "pawn": 1}),
        (TABLE, 45, {"priest": 1, "pawn": 1}),
        (TABLE, 0, {"pawn": 1}),
        (HOUSE_TABLE, 200, {"analyst": 1, "follower": 3}),
        ({"cop": TABLE["cop"]}, 200, {"cop": 1}),
    ],
)
def test_an_npc_sect_buys_what_sects_may_have_and_always_has_a_carrier(table, coins, roster):
    assert npc_roster(Settings(classes=table, start_coins=coins)) == roster


def test_amendments_hold_from_their_turns_and_a_removed_class_stays_closed():
    first = Settings(classes=TABLE)
    fewer = amendable(replace(first, classes={"pawn": TABLE["pawn"]}))["classes"]
    amendments = [
        Amendment(turn=2, words="", rules={"loot": 1}),
        Amendment(turn=4, words="", rules={"classes": fewer}),
    ]
    stored = with_amendments(RULES.settings(World(first)), amendments)
    by_turn = [RULES.configured(World(turn=number), stored).settings for number in range(5)]
    assert by_turn[:4] == [first] * 2 + [replace(first, loot=1)] * 2
    assert (by_turn[4].loot, by_turn[4].classes["god"]) == (1, replace(TABLE["god"], kinds=(), removed=True))


def test_a_stored_table_of_prices_and_dice_has_the_authors_rules_and_numbers():
    columns = ("price", "force", "robbery", "investigation", "sponsors")
    stored = {name: {column: getattr(row, column) for column in columns} for name, row in HOUSE_TABLE.items()}
    settings = RULES.opening({"classes": dict(sorted(stored.items()))}, "en").settings
    assert list(settings.classes.items()) == list(HOUSE_TABLE.items())
    numbers = [value for key, value in amendable(settings).items() if key != "classes"]
    assert numbers == [200, 4, 50, 2, 5, 20, 10, 2, 1, 1, "fighter"]
