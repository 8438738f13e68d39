"""The quick start's roster."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from factions.advice.rosters import all_round, carrier, lacking
from factions.rules.classes import KINDS, Stats, open_to
from factions.rules.founding import Founding
from factions.rules.world import Settings


@pytest.mark.parametrize("kind", KINDS)
def test_under_the_default_table_it_can_do_everything_and_spends_its_coins(kind):
    settings = Settings()
    founding = Founding(name="Mine", kind=kind, roster=all_round(settings, kind, {}))
    assert lacking(settings, kind, founding.roster) == []
    assert 0 <= settings.coins(kind) - founding.cost(settings.classes) < 40


def test_under_any_table_it_is_legal_and_has_as_many_skills_as_any_roster_could():
    rng = Random(1)
    for _table in range(60):
        rows = {
            name: Stats(
                rng.randint(5, 150), *rng.choices((0, 0, 1, 6), k=4), kinds=tuple(rng.sample(KINDS, 2))
            )
            for name in "abcdef"
        }
        settings = Settings(classes=rows)
        for kind in filter(settings.can_found, KINDS):
            roster = all_round(settings, kind, {})
            Founding(name="Mine", kind=kind, roster=roster, carrier=carrier(settings, roster)).check(
                settings, []
            )
            sets = (each for size in range(5) for each in combinations(open_to(rows, kind), size))
            paid = (each for each in sets if sum(rows[name].price for name in each) <= settings.coins(kind))
            fewest = min(len(lacking(settings, kind, dict.fromkeys(each, 1))) for each in paid)
            assert len(lacking(settings, kind, roster)) == fewest


def test_it_is_no_crowd_for_informers_to_give_away():
    assert sum(all_round(replace(Settings(), start_coins=5000), "police", {}).values()) == 6 - 2
