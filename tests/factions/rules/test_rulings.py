"""What each ruling does to a turn. That none changes an unrelated die is in test_properties."""

from dataclasses import replace

import pytest

from dice import Dice
from factions.rules.game import play_out
from factions.rules.report import report
from factions.rules.rulings.applying import RULING, TurnRulings
from factions.rules.view import view_of
from factions.rules.world import Settings
from tests.support.factions.positions import noted, order, position, told

ROB = order("rob", "Crowbar")
KID = {"what": "character", "code": "Kid"}
BLACK = {"what": "notebook", "code": "Black"}
PURSE = {"what": "sponsor", "code": "Purse"}


def world(**options):
    rosters = {"Clan": "Kid Crowbar Lens", "Sect": "Shade Intern Owl", "Squad": "Granite"}
    return position(carrier="Shade", sponsors={"Purse": "Clan"}, **rosters, **options)


def attempt(*rulings, start=None, **orders):
    start = start or world()
    turn_rulings = TurnRulings([RULING.validate_python(each) for each in rulings])
    sent = {start.factions[name].seat: {"orders": listed} for name, listed in orders.items()}
    result = play_out(start, sent, turn_rulings, Dice("secret", [], start.turn))
    return result, {place: refusal.why.name for place, refusal in turn_rulings.void.items()}


def ruled(*rulings, **options):
    result, void = attempt(*rulings, **options)
    assert void == {}
    return result


def faces(result, *shown):
    """For the turn's first roll."""
    return {"do": "faces", "key": noted(result, "roll")[0]["key"], "faces": shown}


def overrule(was, now):
    return {"do": "order", "faction": "Clan", "was": was, "now": now}


def rename(thing, **new):
    return {"do": "rename", "changes": [thing | new]}


def lead(what, about, value="", **rest):
    return {"do": "lead", "faction": "Sect", "what": what, "about": about, "value": value, **rest}


@pytest.mark.parametrize(("shown", "loot"), [((10, 10), 20), ((2, 3), 0)])
def test_set_faces_decide_the_roll(shown, loot):
    result = ruled(faces(ruled(Clan=[ROB]), *shown), Clan=[ROB])
    assert noted(result, "roll")[0]["faces"] == list(shown)
    assert result.world.factions["Clan"].coins == 5 + loot


def test_faces_that_do_not_fit_or_whose_roll_is_gone_are_void_and_change_nothing():
    plain = ruled(Clan=[ROB])
    assert attempt(faces(plain, 10), Clan=[ROB]) == (plain, {0: "WRONG_POOL"})
    assert attempt(faces(plain, 9, 9), overrule(ROB, None), Clan=[ROB])[1] == {0: "NO_SUCH_ROLL"}


@pytest.mark.parametrize(("first", "robbed"), [("Clan", True), ("Sect", False)])
def test_the_initiative_decides_who_acts_before_he_dies(first, robbed):
    names = sorted(["Clan", "Sect", "Squad"], key=lambda name: name != first)
    write = order("write", "Shade", name="Real Crowbar")
    result = ruled({"do": "initiative", "factions": names}, Clan=[ROB], Sect=[write])
    assert told(result, "Clan", "order")[0]["status"] == ("done" if robbed else "cancelled")


def test_a_cancelled_order_is_reported_as_the_gms_doing_and_its_twin_keeps_its_dice():
    twins = [ROB, order("rob", "Kid")]
    result = ruled(overrule(ROB, None), Clan=twins)
    assert [(each["status"], each.get("ruled")) for each in told(result, "Clan", "order")] == [
        ("cancelled", "cancelled"),
        ("done", None),
    ]
    assert noted(result, "roll") == noted(ruled(Clan=twins), "roll")[1:]


def test_an_order_can_be_changed_and_another_added():
    both, gather = order("rob", "Crowbar Kid"), order("gather", "Lens")
    result = ruled(overrule(ROB, both), overrule(None, gather), Clan=[ROB])
    orders = [(each["order"]["by"], each["ruled"]) for each in told(result, "Clan", "order")]
    assert orders == [(["Crowbar", "Kid"], "changed"), (["Lens"], "added")]


def test_a_cancelled_guard_order_does_not_go_on_in_silence():
    guard = order("guard", "Crowbar", target="Kid")
    assert ruled(Clan=[guard]).world.factions["Clan"].kept
    assert ruled(overrule(guard, None), Clan=[guard]).world.factions["Clan"].kept == ()


def test_coins_are_given_taken_and_set_with_one_line_in_the_report():
    coins = {"do": "coins", "faction": "Clan"}
    result = ruled(coins | {"coins": 100, "total": True}, coins | {"coins": 30}, coins | {"coins": -10})
    assert result.world.factions["Clan"].coins == 120
    assert told(result, "Clan", "coins_changed") == [{"coins": 115, "total": 120}]


def test_added_people_are_free_of_charge_and_take_the_given_code_and_name():
    add = {"do": "add_characters", "faction": "Clan", "class": "fighter"}
    sponsors = {"do": "add_sponsors", "faction": "Clan", "number": 2}
    after = ruled(add | {"code": "Ox", "name": "Ivan Bull"}, add | {"number": 2}, add, sponsors).world
    assert (after.characters["Ox"].name, after.factions["Clan"].coins) == ("Ivan Bull", 5)
    assert (len(after.free("Clan")), len(after.sponsors_of("Clan"))) == (7, 3)


def test_a_killing_leaves_no_crime_and_can_be_undone_in_a_later_turn():
    after = ruled({"do": "kill", **KID}, {"do": "kill", **PURSE}, {"do": "kill", **BLACK}).world
    assert (after.characters["Kid"].fate, after.sponsors_of("Clan")) == ("sudden", [])
    assert (after.notebooks, after.crimes) == ({}, [])
    later = ruled({"do": "free", **KID}, {"do": "free", **PURSE}, start=after).world
    assert (later.characters["Kid"].free, later.sponsors_of("Clan")) == (True, ["Purse"])


def test_killing_a_factions_last_man_puts_it_out_in_the_same_turn():
    result = ruled({"do": "kill", "what": "character", "code": "Granite"})
    assert told(result, "Clan", "dropped_out") == [{"faction": "Squad"}]


def test_killing_a_captors_last_man_frees_his_captive_before_anybody_drops_out():
    start = position(Clan="Kid", Sect="Shade", Squad="Granite", captives={"Kid": "Squad"})
    start.characters["Pup"] = replace(start.characters["Kid"], code="Pup", name="Real Pup", holder=None)
    deaths = [{"do": "kill", "what": "character", "code": code} for code in ("Pup", "Granite")]
    result = ruled(*deaths, start=start, Squad=[order("guard", "Granite", captives=True)])
    assert (result.world.characters["Kid"].free, result.ending) == (True, None)


def test_a_captive_is_added_and_freed_and_both_sides_are_told():
    taken = ruled({"do": "capture", "code": "Kid", "holder": "Squad"})
    assert [each.code for each in view_of(taken.world, "Squad").captives] == ["Kid"]
    guard = order("guard", "Granite", captives=True)
    freed = ruled({"do": "free", **KID}, start=taken.world, Squad=[guard])
    assert told(freed, "Squad", "captive_freed") == told(freed, "Clan", "member_freed") == [{"code": "Kid"}]


def test_a_captive_by_ruling_gives_up_the_notebook_that_he_hid():
    hidden = ruled(Sect=[order("hide", "Shade Intern", notebook="Black")]).world
    after = ruled({"do": "capture", "code": "Intern", "holder": "Squad"}, start=hidden).world
    assert after.notebooks["Black"].carrier == "Granite"


def test_neither_new_people_nor_new_codes_change_whom_the_informers_name():
    start = world(settings=Settings(informers_from=1))
    crowd = {"do": "add_characters", "faction": "Clan", "class": "gopokid", "number": 30}
    renamed = [rename(KID | {"code": code}, new_code=f"New {code}") for code in start.characters]
    plain, after = ruled(start=start).world, ruled(crowd, *renamed, start=start).world
    assert [f"New {each.about}" for each in plain.leads] == [each.about for each in after.leads] != []


def test_one_who_is_moved_leaves_his_notebook_behind():
    after = ruled({"do": "move", "what": "character", "code": "Shade", "to": "Clan"}).world
    assert after.characters["Shade"].faction == "Clan"
    assert after.notebooks["Black"].faction != "Clan"


def test_a_notebook_is_moved_added_or_set_free_to_found_a_sect():
    added = {"do": "add_notebook", "to": "Lens", "hidden": True, "code": "Red"}
    black, red = ruled({"do": "move", **BLACK, "to": "Kid"}, added).world.notebooks.values()
    assert (black.faction, black.carrier, red.carrier, red.hiders) == ("Clan", "Kid", None, ("Lens",))
    after = ruled({"do": "free", **BLACK}).world
    assert after.factions[after.notebooks["Black"].faction].npc


def test_an_old_code_still_finds_its_bearer_but_an_old_name_no_longer_kills():
    after = ruled(rename(KID, new_code="Colt", new_name="New Name")).world
    for name, dies in (("Real Kid", False), ("New Name", True)):
        result = ruled(start=after, Sect=[order("write", "Shade", name=name)])
        assert result.world.characters["Colt"].alive != dies
    result = ruled(start=after, Squad=[order("attack", "Granite", target="Kid")])
    assert noted(result, "fight")[0]["defenders"] == ["Colt"]
    assert "Colt" not in repr(report(result.events, "Squad"))


def test_an_added_crime_can_be_solved_by_an_inquest():
    after = ruled({"do": "crime", "offence": "murder", "victim": "Baker", "culprits": ["Kid"]}).world
    inquest = {"start": after, "Sect": [order("inquest", "Owl", target="Baker")]}
    plain = ruled(**inquest)
    sure = [faces(plain, *[10] * len(noted(plain, "roll")[0]["faces"]))]
    found = {(each["what"], each["value"]) for each in told(ruled(*sure, **inquest), "Sect", "lead")}
    assert ("culprit", "Kid") in found


def test_an_added_lead_is_a_lie_exactly_if_it_is_false_and_its_reader_cannot_tell():
    result = ruled(lead("name", "Kid", "Real Kid"), lead("name", "Lens", "Not His Name"))
    assert [each.lie for each in result.world.leads] == [False, True]
    true, false = sorted(told(result, "Sect", "lead"), key=lambda each: each["about"])
    assert true | {"about": "Lens", "value": "Not His Name"} == false


def test_a_withheld_lead_leaves_the_report_of_a_search_that_found_nothing():
    search = {"Sect": [order("find_name", "Owl", target="Kid")]}
    plain = ruled(**search)
    sure = faces(plain, *[10] * len(noted(plain, "roll")[0]["faces"]))
    assert told(ruled(sure, **search), "Sect", "lead")
    withhold = {"do": "withhold", "faction": "Sect", "what": "name", "about": "Kid", "value": "Real Kid"}
    result = ruled(sure, withhold, **search)
    assert (told(result, "Sect", "lead"), told(result, "Sect", "nothing_learned")) == ([], [{}])
    assert "Real Kid" not in repr(view_of(result.world, "Sect"))


@pytest.mark.parametrize(
    ("ruling", "why"),
    [
        ({"do": "coins", "faction": "Clan", "coins": -6}, "DEBT"),
        ({"do": "coins", "faction": "Nobody", "coins": 1}, "NOT_THERE"),
        ({"do": "add_sponsors", "faction": "Clan", "code": "kid"}, "IN_USE"),
        ({"do": "add_sponsors", "faction": "Clan", "code": "New", "number": 2}, "ONE_CODE"),
        ({"do": "free", **KID}, "NO_CHANGE"),
        ({"do": "capture", "code": "Kid", "holder": "Clan"}, "OWN_HOLDER"),
        ({"do": "initiative", "factions": ["Clan", "Clan", "Sect"]}, "WRONG_INITIATIVE"),
        ({"do": "rename", "changes": [KID | {"new_code": "Lens"}, PURSE | {"new_code": "Owl"}]}, "IN_USE"),
        (rename(KID, new_name="real owl"), "IN_USE"),
        (lead("name", "Kid", "Not His Name", confirmed=True), "CONFIRMED_LIE"),
        (overrule(order("rob", "Kid"), None), "NO_SUCH_ORDER"),
        (overrule(None, order("gather", "Crowbar Lens")), "BUSY"),
    ],
)
def test_a_ruling_that_cannot_be_carried_out_says_why_and_changes_nothing(ruling, why):
    assert attempt(ruling, Clan=[ROB]) == (ruled(Clan=[ROB]), {0: why})
