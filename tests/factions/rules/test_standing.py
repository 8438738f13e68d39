"""Orders that stand until they are changed (2.7)."""

from dataclasses import replace

import pytest

from dice import Dice
from factions.rules import snapshot, turn
from factions.rules.game import DeathNote
from factions.rules.plan import ORDERS, Plan, silent_plan
from factions.rules.rulings.applying import RULING, TurnRulings
from factions.rules.view import view_of
from factions.rules.world import Crime, Lead
from gm.contract.rules import Refused
from tests.support.factions.knowing import spelled, world
from tests.support.factions.positions import order, play, told


def standing(do, by, **rest):
    return order(do, by, standing=True, **rest)


def next_list(result):
    return silent_plan(view_of(result.world, "Sect")).model_dump(mode="json")["orders"]


def stops(result):
    return [(each["order"]["do"], each["why"]["code"]) for each in told(result, "Sect", "order_stopped")]


def rolled(before, given, face, **rivals):
    """The Sect's one order, with its first die on this face and the others on 5."""
    rolls = (each.data for each in play(before, Sect=[given], **rivals).events if each.code == "roll")
    own = (each for each in rolls if each["key"][:2] == ["Sect", given["do"]])
    faces = {tuple(each["key"]): [face] + [5] * (len(each["faces"]) - 1) for each in own}
    return play(before, faces, Sect=[given], **rivals)


def ruled(before, orders, *rulings):
    plans = {"Sect": Plan.model_validate({"orders": orders})}
    made = TurnRulings(list(map(RULING.validate_python, rulings)))
    result = turn.resolve(before, plans, Dice("secret", [], 1), made.overrides(before), made)
    assert not made.void
    return result


def kill(code):
    return {"do": "kill", "what": "character", "code": code}


def test_standing_orders_and_guards_go_on_in_their_places_and_no_other_order_does():
    lasting = [
        standing("gather", "Lens"),
        standing("rob", "Crowbar", despite_losses=True),
        order("guard", "Kid", target="Lens"),
    ]
    first = play(world(), Sect=[order("find_sponsors", "Intern"), *lasting])
    second = play(first.world)
    assert next_list(first) == next_list(second) == spelled(*lasting)
    assert [each["status"] for each in told(second, "Sect", "order")] == ["done"] * 3
    assert told(second, "Sect", "guards_kept") == [{"orders": 3, "standing": True}]


def test_any_list_that_is_sent_takes_their_place():
    first = play(world(), Sect=[standing("rob", "Crowbar")])
    second = play(first.world, Sect=[])
    assert (next_list(second), stops(second)) == ([], [])


def test_an_order_that_was_cancelled_for_one_turn_still_stands():
    given = standing("recruit", "Lens", **{"class": "analyst"})
    result = play(world(coins=0), Sect=[given])
    assert (told(result, "Sect", "order")[0]["status"], next_list(result)) == ("cancelled", spelled(given))


def test_it_goes_on_for_whoever_is_still_free():
    result = ruled(world(), [standing("rob", "Kid Crowbar")], kill("Kid"))
    assert (next_list(result), stops(result)) == (spelled(standing("rob", "Crowbar")), [])


@pytest.mark.parametrize(
    ("given", "lost", "why"),
    [
        (standing("rob", "Kid"), "Kid", "nobody"),
        (standing("gather", "Kid Lens"), "Lens", "no_dice"),
        (standing("rob", "Shade Crowbar", notebook=True), "Crowbar Shade", "nobody"),
        (standing("rob", "Kid Shade", notebook=True), "Shade", "no_notebook"),
        (standing("find_enemy_sponsors", "Lens", faction="Squad"), "Clerk Owl", "faction_out"),
    ],
)
def test_it_stops_once_it_is_no_longer_legal(given, lost, why):
    result = ruled(world(sponsors={f"S{n}": "Squad" for n in range(20)}), [given], *map(kill, lost.split()))
    assert (next_list(result), stops(result)) == ([], [(given["do"], why)])


@pytest.mark.parametrize("do", ["find_name", "find_faction", "inquest"])
@pytest.mark.parametrize(("face", "stopped"), [(10, True), (9, False), (1, False), (5, False)])
def test_a_question_stops_at_a_confirmed_answer_and_at_no_other(do, face, stopped):
    before = world()
    before.crimes.append(Crime(0, "capture", "Pup", ("Owl",)))
    result = rolled(before, standing(do, "Lens", target="pup"), face)
    assert (stops(result), len(next_list(result))) == (([(do, "answered")], 0) if stopped else ([], 1))


def test_an_inquest_goes_on_for_more_culprits_than_were_confirmed_before():
    before = world()
    before.crimes.append(Crime(0, "robbery", "Baker", ("Pup", "Granite")))
    before.leads.append(Lead("Sect", 0, "inquest", "culprit", "Baker", "Pup"))
    assert stops(rolled(before, standing("inquest", "Lens", target="Baker"), 5)) == []


def test_a_withheld_answer_stops_nothing():
    given = standing("find_name", "Lens", target="Pup")
    (roll,) = (each.data for each in play(world(), Sect=[given]).events if each.code == "roll")
    faces = {"do": "faces", "key": roll["key"], "faces": [10] * len(roll["faces"])}
    withhold = {"do": "withhold", "faction": "Sect", "what": "name", "about": "Pup", "value": "Real Pup"}
    assert stops(ruled(world(), [given], faces)) == [("find_name", "answered")]
    assert next_list(ruled(world(), [given], faces, withhold)) == spelled(given)


@pytest.mark.parametrize(
    ("sponsors", "stopped"), [({}, [("find_enemy_sponsors", "all_sponsors_known")]), ({"Bank": "Clan"}, [])]
)
def test_the_search_for_sponsors_stops_when_the_faction_is_told_that_there_are_no_more(sponsors, stopped):
    given = standing("find_enemy_sponsors", "Lens", faction="clan")
    assert stops(rolled(world(sponsors=sponsors), given, 10)) == stopped


def test_neutralising_stops_when_the_faction_knows_that_the_sponsor_is_gone_and_not_before():
    before, given = world(sponsors={"Bank": "Clan"}), standing("neutralise", "Crowbar", target="bank")
    gone = [("neutralise", "sponsor_gone")]
    assert (stops(rolled(before, given, 10)), stops(rolled(before, given, 5))) == (gone, [])
    before.sponsors["Bank"] = replace(before.sponsors["Bank"], lost=True)
    assert stops(play(before, Sect=[given])) == []
    before.leads.append(Lead("Sect", 0, "gather", "neutralised", "Bank", "Clan"))
    assert stops(play(before, Sect=[given])) == gone


def test_neutralising_stops_when_the_sponsors_known_faction_is_out():
    before, given = world(), standing("neutralise", "Crowbar", target="Bank")
    before.leads.append(Lead("Sect", 0, "find_enemy_sponsors", "sponsor", "Squad", "Bank"))
    assert stops(ruled(before, [given], kill("Clerk"), kill("Owl"))) == [("neutralise", "sponsor_gone")]


def test_the_gms_change_stands_and_his_cancelling_stops_it():
    was, now = (standing("find_name", "Lens", target=code) for code in ("Nobody", "Nobody Else"))
    ruling = {"do": "order", "faction": "Sect", "was": was}
    assert next_list(ruled(world(), [was], ruling | {"now": now})) == spelled(now)
    cancelled = ruled(world(), [was], ruling)
    assert (next_list(cancelled), stops(cancelled)) == ([], [("find_name", "by_the_gm")])


def test_it_follows_a_new_code_and_lets_a_defector_go():
    rename = {"do": "rename", "changes": [{"what": "character", "code": "Crowbar", "new_code": "Lever"}]}
    defect = {"do": "move", "what": "character", "code": "Kid", "to": "Clan"}
    result = ruled(world(), [standing("rob", "Kid Crowbar")], rename, defect)
    assert list(result.world.factions["Sect"].kept) == spelled(standing("rob", "Lever"))


def test_fights_executions_notebooks_and_deals_cannot_stand():
    once = {"attack", "execute", "write", "pass", "hide", "retrieve", "destroy", "discard"}
    once |= {"give", "release", "hand_over"}
    assert {do for do, kind in ORDERS.items() if not kind.may_stand} == once
    with pytest.raises(Refused) as refused:
        DeathNote().accept(world(), 1, {"orders": [standing("attack", "Kid", target="Pup")]}, [])
    (problem,) = refused.value.problems
    assert (problem.code, problem.path) == ("cannot_stand", ("orders", 0, "standing"))


def test_the_posts_of_an_older_snapshot_become_guard_orders():
    guards = [order("guard", "Kid Crowbar", target="lens"), order("guard", "Intern", captives=True)]
    now = snapshot.dump(play(world(), Sect=guards).world)
    posts = [{"guards": ["Kid", "Crowbar"], "ward": "lens"}, {"guards": ["Intern"], "ward": None}]
    factions = [
        {key: each[key] for key in each if key != "kept"} | {"posts": posts if each["name"] == "Sect" else []}
        for each in now["factions"]
    ]
    old = now | {"format": 2, "factions": factions}
    assert (snapshot.upgraded(old), snapshot.load(old)) == (now, snapshot.load(now))
