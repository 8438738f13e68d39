"""Deals in a game's file: random ones verify and import, and a release's game goes on without them."""

import json
from collections import Counter
from datetime import UTC, datetime
from random import Random

import pytest

from factions import store
from factions.rules.game import DeathNote
from factions.rules.plan import Plan, check_orders
from factions.rules.world import Settings
from factions.simulator.match import Match
from factions.simulator.record import record
from gm.archive import importing
from gm.archive.verify.checking import verify
from gm.contract.rules import Refused
from tests.support.cast import account
from tests.support.factions.legal import random_legal_plan
from tests.support.paths import FIXTURES


def dealer(view, reports, dice):
    """He takes prisoners, and parts with them and with coins at random."""
    rng, deals = Random(dice.below((view.name, "deals"), 2**32)), []
    for rival in view.rivals:
        deals.append({"do": "give", "coins": rng.randint(1, 5), "to_faction": rival})
    for captive in view.captives:
        handing = {"do": "hand_over", "to_faction": rng.choice(view.rivals)}
        deals.append(rng.choice([handing, handing, {"do": "release"}]) | {"target": captive.code})
    rest = [order.model_dump() for order in random_legal_plan(view, reports, dice).orders]
    rest = [order | {"mode": "alive"} if order["do"] == "attack" else order for order in rest]
    checks = check_orders(view, Plan(orders=[*deals, *rest]).orders, view.receiver)
    return Plan(orders=[each.order for each in checks if not each.refusal], defence="alive")


@pytest.fixture(scope="module")
def files():
    """Games of three dealers and a bot, which gets its share of the coins and captives."""
    settings, kinds = Settings(informers_from=1, turn_limit=10), ["mafia", "police", "sect", "mafia"]
    matches = (Match(f"deals {seed}", settings, kinds, dict.fromkeys((1, 2, 3), dealer)) for seed in range(8))
    now = datetime(2030, 1, 1, tzinfo=UTC)
    return [record(match, list(match.turns()), "Deals", now) for match in matches]


def test_games_of_random_deals_verify_and_pass_the_imports_checks(files):
    told = Counter()
    for game in files:
        raw = game.model_dump_json().encode()
        findings = verify(raw, DeathNote())
        assert (findings.fault, findings.proved) == (None, True)
        importing.check_file(raw)
        told.update(event["code"] for turn in game.turns for event in turn.draft.reports["4"])
    assert told["coins_received"] and told["member_released"] and told["captive_received"]


def test_a_gift_that_was_changed_afterwards_fails_verification(files):
    game = json.loads(files[0].model_dump_json())
    sent = (
        order
        for turn in game["turns"][1:]
        for each in turn["submissions"]
        for order in each["content"]["orders"]
    )
    next(order for order in sent if order["do"] == "give")["coins"] += 1
    assert verify(json.dumps(game).encode(), DeathNote()).fault.code == "result"


@pytest.mark.parametrize("name", ["game-1.json", "game-2.json"])
def test_a_game_that_the_release_stored_has_no_deals(db, name):
    game = importing.create(importing.check_file((FIXTURES / name).read_bytes()), account("gm"))
    world = store.load(game)
    giver, taker = world.playing()[:2]
    with pytest.raises(Refused) as refused:
        DeathNote().accept(
            world, giver.seat, {"orders": [{"do": "give", "coins": 1, "to_faction": taker.name}]}, []
        )
    assert [problem.code for problem in refused.value.problems] == ["no_deals"]
