"""The bot over whole games."""

from dataclasses import replace
from random import Random

import pytest

from dice import Dice
from factions import bot
from factions.bot.hosted import play
from factions.rules.classes import AUTHORS, DEFAULT_TABLE, SKILLS, table_of
from factions.rules.game import DeathNote
from factions.rules.report import report
from factions.rules.view import view_of
from factions.rules.world import KINDS, Settings
from factions.simulator.match import Match
from gm.contract.limits import MAX_SEATS
from tests.support.factions.legal import random_legal_plan
from tests.support.factions.own_rules import random_rules
from tests.support.factions.players import random_game

RULES = DeathNote()


def random_table(rng):
    def dice():
        return rng.choice((0, 0, 1, 2, 5, 12))

    return table_of({each: (rng.choice((15, 40, 90, 200)), *(dice() for _ in SKILLS)) for each in AUTHORS})


@pytest.mark.parametrize("seed", range(16))
def test_with_any_class_table_and_line_up_the_rules_accept_all_that_it_sends(seed):
    rng = Random(seed)
    settings = Settings(rng.choice(("en", "ru")), random_table(rng), informers_from=1, turn_limit=8)
    settings = random_rules(rng, settings) if seed >= 8 else settings
    for played in Match(str(seed), settings, ["sect", *rng.choices(KINDS, k=3)]).turns():
        for seat, sent in played.sent.items():
            assert RULES.accept(played.before, seat, sent.model_dump(mode="json"), [])


@pytest.mark.parametrize("seed", range(12))
def test_it_can_take_over_any_faction_that_people_and_a_gm_have_left(seed):
    reports = {}
    for played in random_game(seed, turns=8, ruled=True, own=seed >= 6):
        world = played.result.world
        for faction in world.playing():
            told = reports.setdefault(faction.seat, {})
            told[played.before.turn] = report(played.result.events, faction.name)
            sent = play(faction.seat, RULES.view(world, faction.seat), told, [], played.dice)
            assert sent == bot.plan(view_of(world, faction.name), told, played.dice).model_dump(mode="json")
            assert RULES.accept(world, faction.seat, sent, [])


@pytest.mark.parametrize("language", ["en", "ru", "fa"])
def test_a_table_full_of_bots_has_different_names_and_as_many_of_each_kind(language):
    others, settings = [], Settings(language)
    for seat in range(1, MAX_SEATS + 1):
        founding = bot.found(settings, seat, others, Dice("secret", (), 0))
        founding.check(settings, [each["name"] for each in others])
        others.append({"name": founding.name, "kind": founding.kind})
    assert sorted(each["kind"] for each in others) == sorted(KINDS * (MAX_SEATS // 3))


def test_it_founds_a_legal_faction_when_everybody_costs_one_coin():
    table = {class_: replace(stats, price=1) for class_, stats in DEFAULT_TABLE.items()}
    founding = bot.found(Settings(classes=table), 1, [], Dice("secret", (), 0), "mafia")
    assert founding.cost(table) == 250


@pytest.mark.parametrize("kinds", [("sect", "police"), ("mafia", "sect"), ("police", "mafia")])
def test_it_beats_a_random_player(kinds):
    *_earlier, last = Match("duel", Settings(turn_limit=40), kinds, {2: random_legal_plan}).turns()
    assert [last.result.world.factions[name].seat for name in last.result.ending.winners] == [1]


def test_every_class_of_the_default_table_is_best_at_something():
    def best(measure, among=AUTHORS):
        first, second, *_rest = sorted(among, key=lambda class_: -measure(DEFAULT_TABLE[class_]))
        assert measure(DEFAULT_TABLE[first]) > measure(DEFAULT_TABLE[second])
        return first

    assert best(lambda stats: 1 / stats.price) == "gopokid"
    assert best(lambda stats: stats.sponsors / stats.price) == "supporter"
    assert best(lambda stats: stats.investigation / stats.price) == "follower"
    assert best(lambda stats: stats.robbery / stats.price) == "bandit"
    assert best(lambda stats: stats.force / stats.price) == "fighter"
    # Of the two who take no hits when they attack (5.6).
    assert best(lambda stats: stats.force, ("engineer", "analyst")) == "engineer"
    assert best(lambda stats: stats.investigation) == "analyst"


def test_a_clan_can_start_with_three_bandits_and_an_analyst():
    assert 3 * DEFAULT_TABLE["bandit"].price + DEFAULT_TABLE["analyst"].price <= Settings().coins("mafia")
