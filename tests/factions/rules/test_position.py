"""The ruling that moves a game in, as the API or a file may give it."""

import pytest

from dice import Dice
from factions.rules.game import DeathNote
from factions.rules.world import World
from gm.contract.rules import Refused
from tests.support.cast import CLAN, SECT

RULES, DICE = DeathNote(), Dice("secret", (), 0)
KID = {"do": "add_characters", "faction": "Docks", "class": "gopokid", "code": "Kid"}


def position(*steps, factions=("Docks",)):
    return {"do": "position", "factions": list(factions), "steps": list(steps)}


def start(*rulings):
    return RULES.resolve(World(), {1: SECT, 2: CLAN}, rulings, DICE)


def test_only_the_factions_that_it_names_lose_their_foundings():
    founded, world = (RULES.after(World(), each.snapshot) for each in (start(), start(position(KID))))
    assert ([each.code for each in world.members("Docks")], world.sponsors_of("Docks")) == (["Kid"], [])
    assert (world.members("Apples"), world.notebooks) == (founded.members("Apples"), founded.notebooks)


def test_it_changes_nothing_once_one_of_its_factions_is_gone():
    outcome = start(position(KID, factions=("Docks", "Pears")))
    assert (outcome.void[0].code, outcome.snapshot) == ("not_there", start().snapshot)


def test_a_name_that_a_later_step_gives_is_not_drawn_for_an_earlier_one():
    drawn = start(position(KID)).snapshot["characters"][-1]["name"]
    assert start(position(KID, KID | {"code": "Pal", "name": drawn})).void == {}


def test_a_bad_step_or_an_empty_faction_is_refused():
    assert start(position(KID, KID)).void[0].data == {"code": "Kid", "step": 1}
    assert start(position()).void[0].code == "nobody_free"
    with pytest.raises(Refused):
        start(position(KID | {"code": "", "number": 2}))


def test_it_is_for_the_set_up_alone():
    world = RULES.after(World(), start().snapshot)
    outcome = RULES.resolve(world, {}, [position(KID)], DICE)
    assert (outcome.void[0].code, outcome.snapshot) == (
        "set_up_only",
        RULES.resolve(world, {}, [], DICE).snapshot,
    )
