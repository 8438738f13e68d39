"""What the bot does in small positions."""

from dataclasses import replace

import pytest

from dice import Dice
from factions import bot
from factions.rules.report import report
from factions.rules.view import view_of
from factions.rules.world import Character, Lead, Notebook, Settings
from tests.support.factions.positions import order, play, position


def world(*leads, coins=0, own="Sect", **changes):
    rosters = {"Sect": "Kid Shade Granite Lens", "Clan": "Pup Crowbar", "Squad": "Clerk Owl"}
    made = position(Settings(), **rosters | changes)
    made.factions[own] = replace(made.factions[own], coins=coins)
    made.leads += [Lead(own, 0, "gather", *lead) for lead in leads]
    return made


def orders(world, do=None, own="Sect", result=None):
    reports = {world.turn - 1: report(result.events, own)} if result else {}
    plan = bot.plan(view_of(world, own), reports, Dice("secret", (), 1)).model_dump(mode="json")
    return [each for each in plan["orders"] if do in (None, each["do"])]


def targets(world, do, **options):
    return {each.get("target", each.get("name")) for each in orders(world, do, **options)}


def test_knowing_nothing_it_gathers_robs_recruits_and_looks_for_rivals_sponsors():
    made = world(coins=90)
    made.characters |= {f"No {n}": Character(f"No {n}", f"Real {n}", "Sect", "follower") for n in range(3)}
    assert {"gather", "rob", "recruit", "find_enemy_sponsors"} <= {each["do"] for each in orders(made)}


def test_it_recruits_only_whom_it_can_pay_for():
    prices = {class_: stats.price for class_, stats in Settings().classes.items()}
    for coins in range(0, 200, 15):
        assert sum(prices[each["class"]] for each in orders(world(coins=coins), "recruit")) <= coins


def test_it_follows_a_crime_to_a_code_a_code_to_a_name_and_writes_the_name():
    crime, code, name = ("robbery", "Baker"), ("culprit", "Baker", "Pup"), ("name", "Pup", "Real Pup")
    unarmed = {"carrier": "Kid", "Sect": "Kid Shade Lens"}
    assert targets(world(crime, **unarmed), "inquest") == {"Baker"}
    assert targets(world(crime, code, **unarmed), "find_name") == {"Pup"}
    assert targets(world(crime, code, name, **unarmed), "write") == {"Real Pup"}


def test_without_a_notebook_it_attacks_the_code():
    assert targets(world(("culprit", "Baker", "Pup")), "attack") == {"Pup"}


def test_it_prefers_a_confirmed_code_to_one_that_may_be_a_lie():
    for sure, doubted in (("Pup", "Owl"), ("Owl", "Pup")):
        leads = ("culprit", "Baker", doubted, False), ("culprit", "Miller", sure)
        assert targets(world(*leads, Sect="Granite Lens"), "attack") == {sure}


def test_it_never_writes_a_name_that_a_confirmed_one_refutes():
    leads = ("suspect", "Pup"), ("name", "Pup", "Zed False", False), ("name", "Pup", "Real Pup")
    two = world(*leads, carrier="Kid")
    two.notebooks["Red"] = Notebook("Red", "Sect", "Shade")
    assert targets(two, "write") == {"Real Pup"}


@pytest.mark.parametrize("code", ["Pup", "Nobody"])
def test_it_gives_up_a_code_whose_bearer_it_has_killed_or_failed_to_find(code):
    start = world(("suspect", code))
    force = Settings().classes["fighter"].force
    faces = {("Sect", "attack", "pup", 0): [6] * force, ("Sect", "attack", "pup", 0, "defence"): [1]}
    result = play(start, faces, Sect=[order("attack", "Granite", target=code)])
    assert (targets(start, "attack"), targets(result.world, "attack", result=result)) == ({code}, set())


def test_police_leave_other_police_alone():
    def attacked(faction):
        made = world(("faction", "Pup", faction), own="Squad", Squad="Shield Owl", Gang="Intern")
        made.factions["Gang"] = replace(made.factions["Gang"], kind="police")
        return targets(made, "attack", own="Squad")

    assert (attacked("Clan"), attacked("Gang")) == ({"Pup"}, set())


def test_a_large_faction_guards_its_captives_and_a_small_one_executes_them():
    large = world(captives={"Pup": "Sect"}, Sect="Kid Intern Shade Granite Shield Lens")
    assert [each["captives"] for each in orders(large, "guard")] == [True]
    assert targets(world(captives={"Pup": "Sect"}), "execute") == {"Pup"}


def test_it_tries_to_rescue_its_own():
    assert targets(world(captives={"Shade": "Clan"}), "attack") == {"Shade"}


def test_a_carrier_who_has_been_attacked_passes_the_notebook_on():
    start = world(carrier="Kid")
    faces = {("Clan", "attack", "kid", 0): [1], ("Clan", "attack", "kid", 0, "defence"): [1]}
    result = play(start, faces, Clan=[order("attack", "Pup", target="Kid")])
    assert (orders(start, "pass"), len(orders(result.world, "pass", result=result))) == ([], 1)


def test_police_hide_a_notebook_and_a_sect_digs_its_own_up():
    assert len(orders(world(own="Squad", carrier="Clerk"), "hide", own="Squad")) == 1
    hidden = world()
    hidden.notebooks["Black"] = Notebook("Black", "Sect", None, ("Kid",))
    assert len(orders(hidden, "retrieve")) == 1


def test_it_neutralises_a_sponsor_that_it_knows():
    assert targets(world(("sponsor", "Clan", "Pawnshop")), "neutralise") == {"Pawnshop"}


def test_it_leaves_a_sponsor_alone_who_has_become_its_own():
    made = world(("sponsor", "Clan", "Pawnshop"), sponsors={"Pawnshop": "Sect"})
    assert targets(made, "neutralise") == set()


def test_however_rich_and_many_it_recruits_a_dozen_a_turn():
    crowd = world(coins=100_000)
    crowd.characters |= {f"No {n}": Character(f"No {n}", f"Real {n}", "Sect", "analyst") for n in range(60)}
    assert len(orders(crowd, "recruit")) == 12


def test_it_does_not_attack_a_man_whose_confirmed_name_it_writes():
    def given(confirmed):
        made = world(("suspect", "Pup"), ("name", "Pup", "Real Pup", confirmed), carrier="Kid")
        # One who attacks at no risk, since a faction with a notebook shuns any other fight.
        made.characters["Fuse"] = Character("Fuse", "Real Fuse", "Sect", "engineer")
        return {each["do"] for each in orders(made)} & {"write", "attack"}

    assert (given(True), "attack" in given(False)) == ({"write"}, True)


def test_one_who_can_seek_sponsors_does_so_when_there_is_nothing_better():
    made = world(Sect="Clerk")
    made.characters |= {f"No {n}": Character(f"No {n}", f"Real {n}", "Sect", "supporter") for n in range(4)}
    assert orders(made, "find_sponsors")


def test_it_asks_again_after_a_rivals_sponsors_once_the_answer_is_old():
    def asked(turn):
        made = world(
            ("no_more_sponsors", "Clan"), ("no_more_sponsors", "Squad"), Sect="Lens Owl", Squad="Clerk"
        )
        made.characters |= {
            f"No {n}": Character(f"No {n}", f"Real {n}", "Sect", "engineer") for n in range(4)
        }
        return bool(orders(replace(made, turn=turn), "find_enemy_sponsors"))

    assert (asked(1), asked(25)) == (False, True)


def test_a_squad_with_an_ally_hides_no_notebook():
    made = world(own="Squad", carrier="Clerk", Gang="Intern")
    made.factions["Gang"] = replace(made.factions["Gang"], kind="police")
    assert orders(made, "hide", own="Squad") == []


def test_it_looks_for_a_squads_sponsors_before_a_clans():
    made = world(Sect="Lens")
    assert [each["faction"] for each in orders(made, "find_enemy_sponsors")] == ["Squad"]
