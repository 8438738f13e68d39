"""The limits that a founding and a faction's orders meet, at each and one past it."""

from dataclasses import replace

import pytest

from dice import Dice
from factions import bot
from factions.limits import MAX_CHARACTERS, MAX_FACTIONS, MAX_OF_A_CLASS, MAX_ORDERS, MAX_SPONSORS
from factions.rules.classes import AUTHORS, table_of
from factions.rules.game import DeathNote, view_from
from factions.rules.world import Character, Faction, Settings, Sponsor, World
from factions.wording.refusals import word_problem
from gm.contract import limits
from gm.contract.rules import Refused
from tests.support.factions.positions import order, position

RULES = DeathNote()
RECRUITS = [order("recruit", code, **{"class": "gopokid"}) for code in ("Lens", "Owl")]


def world_with(characters=3, sponsors=0, factions=2):
    world = position(Sect="Lens Owl Shade", Clan="Crowbar", carrier="Shade")
    world.factions["Sect"] = replace(world.factions["Sect"], coins=10_000)
    world.characters |= {
        f"c{n}": Character(f"c{n}", f"N{n}", "Sect", "gopokid") for n in range(characters - 3)
    }
    world.sponsors |= {f"s{n}": Sponsor(f"s{n}", "Sect") for n in range(sponsors)}
    world.factions |= {
        f"f{n}": Faction(f"f{n}", n + 3, "sect", npc=True, out=True) for n in range(factions - 2)
    }
    return world


def refusals(world, content):
    try:
        RULES.accept(world, 1, content, [])
    except Refused as refused:
        return {problem.path: word_problem(problem) for problem in refused.problems}
    return {}


@pytest.mark.parametrize(
    ("what", "most", "given", "text"),
    [
        ("characters", MAX_CHARACTERS, RECRUITS[0], "at most 500 living characters"),
        ("sponsors", MAX_SPONSORS, order("find_sponsors", "Owl"), "at most 500 sponsors"),
        (
            "factions",
            MAX_FACTIONS,
            order("discard", "Shade", notebook="Black"),
            "at most 100 factions",
        ),
        (
            "factions",
            MAX_FACTIONS,
            order("destroy", "Shade", notebook="Black"),
            "at most 100 factions",
        ),
    ],
)
def test_an_order_may_take_the_last_place_and_no_more(what, most, given, text):
    assert refusals(world_with(**{what: most - 1}), {"orders": [given]}) == {}
    full = world_with(**{what: most})
    assert text in refusals(full, {"orders": [given]})["orders", 0, "do"]
    assert refusals(full, {"orders": [order("gather", "Owl")]}) == {}


def test_recruits_count_together_and_a_captive_keeps_his_place_but_a_dead_man_does_not():
    world = world_with(characters=MAX_CHARACTERS - 1)
    world.characters["c0"] = replace(world.characters["c0"], holder="Clan")
    assert list(refusals(world, {"orders": RECRUITS})) == [("orders", 1, "do")]
    world.characters["c1"] = replace(world.characters["c1"], fate="fight")
    assert refusals(world, {"orders": RECRUITS}) == {}


def test_orders_that_an_earlier_release_took_past_a_limit_still_run():
    world = world_with(MAX_CHARACTERS, MAX_SPONSORS, MAX_FACTIONS)
    orders = [RECRUITS[0], order("find_sponsors", "Owl"), order("discard", "Shade", notebook="Black")]
    outcome = RULES.resolve(world, {1: {"orders": orders}}, [], Dice("secret", [], 1))
    assert [event["data"]["status"] for event in outcome.log if event["code"] == "order"] == ["done"] * 3


def test_a_bot_stops_growing_at_the_limits():
    def growing(world):
        plan = bot.plan(view_from(world, 1), {}, Dice("secret", [], 1))
        assert refusals(world, plan.model_dump(mode="json")) == {}
        return {each.do for each in plan.orders} & {"recruit", "find_sponsors"}

    assert growing(world_with(MAX_CHARACTERS - 1)) >= {"recruit"}
    assert growing(world_with(MAX_CHARACTERS, MAX_SPONSORS)) == set()


def test_a_faction_can_give_as_many_orders_as_the_limit_and_no_more():
    world = world_with(characters=MAX_ORDERS + 4)
    orders = [order("rob", f"c{n}") for n in range(MAX_ORDERS + 1)]
    assert refusals(world, {"orders": orders[1:]}) == {}
    assert refusals(world, {"orders": orders}) == {
        ("orders",): "There are too many of these: the limit is 1000."
    }


def test_a_code_can_be_as_long_as_the_limit_and_no_longer():
    def asking(length):
        return refusals(world_with(), {"orders": [order("find_name", "Owl", target="x" * length)]})

    assert asking(limits.MAX_TYPED) == {}
    assert asking(limits.MAX_TYPED + 1) == {
        ("orders", 0, "target"): "This is too long: the limit is 80 characters."
    }


def test_a_founding_at_its_limits_is_taken_and_none_can_overfill_a_faction():
    cheap = World(Settings(classes=table_of(dict.fromkeys(AUTHORS, (1, 1, 1, 1, 1)))))
    founding = {"name": "x" * limits.MAX_NAME, "kind": "mafia", "roster": {"bandit": MAX_OF_A_CLASS}}
    assert refusals(cheap, founding) == {}
    assert "40 characters" in refusals(cheap, founding | {"name": "x" * (limits.MAX_NAME + 1)})["name",]
    assert "250" in refusals(cheap, founding | {"roster": {"bandit": MAX_OF_A_CLASS + 1}})["roster", "bandit"]
    assert cheap.settings.coins("mafia") + cheap.settings.squad_recruits < MAX_CHARACTERS
