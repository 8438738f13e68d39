"""The trails that a faction reads from its reports, against the crimes that the rules kept."""

import pytest

from factions.advice.trails import trails
from factions.rules.report import report
from factions.rules.view import view_of
from tests.support.factions.knowing import view, world
from tests.support.factions.positions import order, play

PLANS = {
    "Sect": [
        order("rob", "kid"),
        order("write", "Shade", name="Real Owl"),
        order("attack", "Crowbar Lens", target="Shield"),
        order("execute", "Intern", target="Pup"),
    ],
    "Clan": [order("neutralise", "Granite", target="Bank")],
    "Squad": [order("gather", "Clerk")],
}


@pytest.mark.parametrize("secret", [str(number) for number in range(20)])
def test_those_with_a_trail_are_the_living_culprits(secret):
    result = play(world(captives={"Pup": "Sect"}, sponsors={"Bank": "Squad"}), secret=secret, **PLANS)
    culprits = {code for crime in result.world.crimes for code in crime.culprits}
    for faction in PLANS:
        living = {each.code for each in result.world.members(faction) if each.alive}
        found = trails(view_of(result.world, faction), {1: report(result.events, faction)})
        assert found == dict.fromkeys(culprits & living, 1)


def test_a_trail_follows_a_swap_of_codes():
    fought = {"code": "defended", "data": {"fought": ["Kid"], "enemy_losses": 1}, "order": None}
    swap = [
        {"code": "renamed", "data": {"was": was, "now": now}, "order": None}
        for was, now in (("Kid", "Lens"), ("Lens", "Kid"))
    ]
    assert trails(view(), {1: [fought], 2: swap}) == {"Lens": 1}
