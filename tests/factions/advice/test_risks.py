"""What a fight risks, against the engine's own fights for every way that the dice can fall."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from icepool import d10

from factions.advice.risks import Raid
from factions.rules.classes import DEFAULT_TABLE, pool
from factions.rules.fights import defence_key
from factions.rules.plan import Plan, order_keys
from factions.rules.world import Settings
from tests.support.factions.house_table import HOUSE_TABLE
from tests.support.factions.positions import CAST, noted, order, play, position, told

#: Few dice, so that every roll can be tried.
TABLE = {class_: replace(stats, force=min(stats.force, 2)) for class_, stats in HOUSE_TABLE.items()}


def rolls(size, faces):
    """Each distinct roll with its chance, where `faces` puts one face for all that do the same."""
    every = d10.map(faces).pool(size).expand()
    return [(roll, every.probability(roll)) for roll in every.outcomes()]


def fought(by, mode, target, guards):
    rescue = target == "Intern"
    world = position(
        Settings(classes=TABLE),
        {"Intern": "Clan"} if rescue else {},
        Sect="Kid Intern Crowbar Lens",
        Clan="Pup Granite Owl",
    )
    attack = order("attack", by, target=target, mode=mode)
    guard = order("guard", guards, **({"captives": True} if rescue else {"target": target}))
    (key,) = order_keys("Sect", Plan.model_validate({"orders": [attack]}).orders)
    defenders = [CAST[code] for code in [target, *guards.split()][rescue:]]
    raid = Raid(TABLE, [CAST[code] for code in by.split()], mode, rescue)
    risk = raid.risk(pool(TABLE, raid.attackers, "force"), "known", *defenders)
    found = Counter()
    for ours, first in rolls(pool(TABLE, raid.attackers, "force"), lambda f: 1 if f < 6 else 6 + 3 * (f > 8)):
        for theirs, second in rolls(risk.defence_dice, lambda face: 1 if face < 6 else 6):
            faces = {key: ours, defence_key(key): theirs}
            result = play(world, faces, Sect=[attack], Clan=[guard] if guards else [])
            (fight,), (outcome,) = noted(result, "fight"), told(result, "Sect", "attacked")
            happened = {
                "win": outcome["fate"] == "freed" if rescue else fight["winner"] == "attack",
                "falls": outcome["fate"] in ("killed", "captured"),
                "prisoner": bool(told(result, "Sect", "prisoner_taken")),
                "losses": len(outcome["lost"]),
                "any_loss": bool(outcome["lost"]),
            }
            found.update({name: first * second * value for name, value in happened.items()})
    return {name: getattr(risk, name) for name in found}, dict(found)


@pytest.mark.parametrize("mode", ["kill", "capture", "alive"])
@pytest.mark.parametrize(
    ("by", "target", "guards"),
    [
        ("Crowbar", "Granite", ""),
        ("Kid", "Pup", "Granite"),
        ("Kid Crowbar", "Granite", "Pup"),
        ("Crowbar Lens", "Owl", "Granite"),
        ("Crowbar", "Intern", "Granite"),
        ("Kid Crowbar", "Intern", "Pup Granite"),
    ],
)
def test_the_figures_are_the_engines(by, target, guards, mode):
    worked_out, played = fought(by, mode, target, guards)
    assert worked_out == played


def test_a_die_settles_whether_the_target_or_a_guard_of_his_price_falls_first():
    risk = Raid(DEFAULT_TABLE, ["gopokid"], "kill").risk(1, "guarded", "bandit", "fighter")
    assert risk.falls == Fraction(1, 4)


def supposed(table, known=None):
    return [(each.against, each.defence_dice) for each in Raid(table, ["fighter"], "kill").risks(5, known)]


def test_the_defenders_come_from_the_games_own_table():
    assert supposed(DEFAULT_TABLE) == [("weak", 1), ("middling", 3), ("guarded", 8)]
    assert supposed(DEFAULT_TABLE, "engineer") == [("known", 1), ("guarded", 6)]
    tanks = DEFAULT_TABLE | {"tank": replace(DEFAULT_TABLE["fighter"], defence=20)}
    assert supposed(tanks)[-1] == ("guarded", 23)


def test_a_crowd_is_sure_to_win_and_still_loses_half_the_defenders_dice():
    *_easier, guarded = Raid(DEFAULT_TABLE, ["fighter"] * 500, "capture").risks(2500)
    assert (float(guarded.win), guarded.win < 1, guarded.losses) == (1, True, 4)
