"""Section 11. Most tests play two turns that differ in a secret, and compare all that a faction gets."""

from dataclasses import replace
from typing import Any

import pytest

from factions.rules import turn
from factions.rules.report import report
from factions.rules.view import View, view_of
from factions.rules.world import Crime
from tests.support.factions.positions import order, play, position, told

ATTACK = ("Squad", "attack", "kid", 0)
DEFENCE = (*ATTACK, "defence")


def seen(result: turn.Result, faction: str) -> tuple[list[dict[str, Any]], View]:
    return report(result.events, faction), view_of(result.world, faction)


def test_a_player_sees_his_dice_for_sponsors_robbing_and_recruiting_and_no_others() -> None:
    world = position(sponsors={"Ministry": "Squad"}, Clan="Owl Kid Pup Crowbar Shade Intern", Squad="Lens")
    world.factions["Clan"] = replace(world.factions["Clan"], coins=20)
    faces = {
        ("Clan", "find_sponsors", "", 0): [3],
        ("Clan", "rob", "", 0): [4],
        ("Clan", "recruit", "gopokid", 0): [5],
    }
    orders = [
        order("find_sponsors", "Owl"),
        order("rob", "Kid"),
        order("recruit", "Pup") | {"class": "gopokid"},
        order("neutralise", "Crowbar", target="Ministry"),
        order("find_name", "Shade", target="Lens"),
        order("attack", "Intern", target="Lens"),
    ]

    result = play(world, faces, Clan=orders)

    dice = [
        (each["order"], each["data"]) for each in report(result.events, "Clan") if "faces" in each["data"]
    ]
    assert dice == [(0, {"faces": [3]}), (1, {"faces": [4]}), (2, {"faces": [5]})]
    assert not any("faces" in each["data"] for each in report(result.events, "Squad"))


def test_the_initiative_does_not_show() -> None:
    world = position(
        carrier="Shade", Clan="Kid Pup Owl Crowbar", Squad="Granite", Sect="Shade", Gang="Shield"
    )
    other = ("Gang", "attack", "pup", 0)
    faces = {ATTACK: [6] * 5, DEFENCE: [2], other: [6] * 5, (*other, "defence"): [2]}
    orders: Any = {
        "Clan": [order("rob", "Crowbar")],
        "Squad": [order("attack", "Granite", target="Kid")],
        "Gang": [order("attack", "Shield", target="Pup")],
        "Sect": [order("write", "Shade", name="Real Owl")],
    }

    first = play(world, faces, initiative=["Clan", "Squad", "Gang", "Sect"], **orders)
    last = play(world, faces, initiative=["Sect", "Gang", "Squad", "Clan"], **orders)

    assert len(told(first, "Clan", "member_died")) == 3
    assert seen(first, "Clan") == seen(last, "Clan")


def test_a_lie_about_a_name_looks_like_an_unconfirmed_truth() -> None:
    world = position(Squad="Intern", Clan="Kid")
    key, ask = ("Squad", "find_name", "kid", 0), [order("find_name", "Intern", target="KID")]
    lied = play(world, {key: [1, 2]}, Squad=ask)
    (lie,) = told(lied, "Squad", "lead")

    world.characters["Kid"] = replace(world.characters["Kid"], name=lie["value"])

    assert lie["value"] != "Real Kid"
    assert seen(play(world, {key: [9, 2]}, Squad=ask), "Squad") == seen(lied, "Squad")


def test_a_false_notebook_use_looks_like_a_true_one() -> None:
    world = position(None, {"Kid": "Sect"}, "Shade", Squad="Intern", Sect="Shade", Clan="Kid Pup")
    key, gather = ("Squad", "gather", "", 0), [order("gather", "Intern")]

    true = play(world, {key: [10, 2]}, Squad=gather, Sect=[order("write", "Shade", name="Real Kid")])
    false = play(world, {key: [1, 2]}, Squad=gather, Sect=[order("execute", "Shade", target="Kid")])

    assert [lead.lie for lead in true.world.leads + false.world.leads] == [False, True]
    assert seen(true, "Squad") == seen(false, "Squad")


def test_a_truth_comes_before_its_lie_as_often_as_after_it() -> None:
    world = position(Squad="Intern", Clan="Kid")
    faces, ask = {("Squad", "find_name", "kid", 0): [9, 1]}, [order("find_name", "Intern", target="Kid")]

    results = [play(world, faces, f"secret {number}", Squad=ask) for number in range(100)]

    assert 35 <= sum(told(each, "Squad", "lead")[0]["value"] == "Real Kid" for each in results) <= 65
    assert 35 <= sum(view_of(each.world, "Squad").leads[0].value == "Real Kid" for each in results) <= 65


@pytest.mark.parametrize("do", ["find_name", "find_faction", "inquest", "neutralise", "guard"])
def test_an_order_that_fails_does_not_say_whether_its_target_exists(do: str) -> None:
    real = position(sponsors={"Kid": "Clan"} if do == "neutralise" else {}, Squad="Intern", Clan="Pup")
    if do != "neutralise":
        real = position(Squad="Intern", Clan="Kid Pup")
        real.crimes.append(Crime(0, "capture", "Kid", ("Pup",)))
    key = ("Squad", do, "kid", 0)
    faces, orders = {key: [2, 2], (*key, "against", "Pup"): [2, 2]}, [order(do, "Intern", target="k-id")]

    false = position(Squad="Intern", Clan="Pup")

    assert seen(play(real, faces, Squad=orders), "Squad") == seen(play(false, faces, Squad=orders), "Squad")


def test_an_attack_on_the_dead_a_civilian_a_sponsor_or_nobody_gets_the_same_words() -> None:
    dead = position(Squad="Granite", Clan="Kid Pup")
    dead.characters["Kid"] = replace(dead.characters["Kid"], fate="fight")
    nobody = position(Squad="Granite", Clan="Pup")
    civilian = replace(nobody, crimes=[Crime(0, "robbery", "Kid", ("Pup",))])
    sponsor = position(sponsors={"Kid": "Clan"}, Squad="Granite", Clan="Pup")

    results = [
        play(world, Squad=[order("attack", "Granite", target="kid")])
        for world in (dead, nobody, civilian, sponsor)
    ]

    assert told(results[0], "Squad", "nobody_there") == [{}]
    assert [seen(result, "Squad") for result in results] == [seen(results[0], "Squad")] * 4


def test_a_captives_bonus_does_not_show_the_targets_faction() -> None:
    def attack(bonus: int, **rosters: Any) -> turn.Result:
        world = position(captives={"Pup": "Squad"}, Squad="Granite", **rosters)
        faces = {ATTACK: [6] + [2] * (4 + bonus), DEFENCE: [2]}
        return play(world, faces, Squad=[order("attack", "Granite", target="Kid")])

    comrade, stranger = attack(2, Clan="Pup Kid", Gang="Owl"), attack(0, Clan="Pup", Gang="Owl Kid")

    assert seen(comrade, "Squad") == seen(stranger, "Squad")


def test_each_side_of_a_fight_learns_its_own_losses_and_a_count_of_the_enemys() -> None:
    world = position(Squad="Granite Intern", Clan="Kid Owl", Gang="Pup Crowbar")
    faces = {ATTACK: [6, 6, 2, 2, 2, 2, 2], DEFENCE: [6, 2, 2, 2, 2, 2]}
    attack, guard = (
        order("attack", "Granite Intern", target="Kid"),
        order("guard", "Pup Crowbar", target="Kid"),
    )

    result = play(world, faces, Squad=[attack], Gang=[guard])

    assert told(result, "Squad", "attacked") == [
        {"target": "Kid", "fate": "killed", "lost": ["Intern"], "enemy_losses": 2}
    ]
    assert told(result, "Clan", "defended") == [{"fought": ["Kid"], "lost": ["Kid"], "enemy_losses": 1}]
    assert told(result, "Gang", "defended") == [
        {"fought": ["Crowbar", "Pup"], "lost": ["Pup"], "enemy_losses": 1}
    ]
    assert told(result, "Clan", "member_died") == [{"code": "Kid", "fate": "fight"}]


def test_a_faction_is_not_told_who_has_taken_its_member() -> None:
    def taken_by(name: str, code: str) -> turn.Result:
        key = (name, "attack", "kid", 0)
        orders: Any = {name: [order("attack", code, target="Kid", mode="alive")]}
        world = position(Clan="Kid Pup", Squad="Granite", Gang="Shield")
        return play(world, {key: [9] * 5, (*key, "defence"): [2]}, **orders)

    assert told(taken_by("Squad", "Granite"), "Clan", "member_captured") == [{"code": "Kid"}]
    assert seen(taken_by("Squad", "Granite"), "Clan") == seen(taken_by("Gang", "Shield"), "Clan")


def test_every_death_in_captivity_looks_the_same_to_the_dead_mans_faction() -> None:
    world = position(None, {"Kid": "Squad"}, "Shade", Squad="Granite", Sect="Shade", Clan="Kid Pup")

    executed = play(world, Squad=[order("execute", "Granite", target="Kid")])
    written = play(world, Sect=[order("write", "Shade", name="Real Kid")])
    shot = play(world, {("Sect", "attack", "kid", 0): [6, 2]}, Sect=[order("attack", "Shade", target="Kid")])

    assert told(executed, "Clan", "member_died") == [{"code": "Kid", "fate": "captive"}]
    assert seen(executed, "Clan") == seen(written, "Clan") == seen(shot, "Clan")


def test_a_writer_learns_only_that_somebody_died_and_the_victims_faction_that_it_was_sudden() -> None:
    world = position(carrier="Shade", Sect="Shade", Clan="Kid Pup")

    result = play(world, Sect=[order("write", "Shade", name="Real Kid")])

    assert [each["code"] for each in report(result.events, "Sect")] == ["income", "written", "order"]
    assert told(result, "Sect", "written") == [{"died": True}]
    assert told(result, "Clan", "member_died") == [{"code": "Kid", "fate": "sudden"}]


@pytest.mark.parametrize(
    ("orders", "how"), [([], "escaped"), ([order("attack", "Pup", target="Kid")], "rescued")]
)
def test_both_factions_are_told_of_an_escape_or_a_rescue_and_nobody_else(orders: Any, how: str) -> None:
    world = position(captives={"Kid": "Squad"}, Squad="Lens", Clan="Kid Pup", Sect="Shade")

    result = play(world, Clan=orders, Sect=[])

    assert told(result, "Clan", f"member_{how}") == [{"code": "Kid"}]
    assert told(result, "Squad", f"captive_{how}") == [{"code": "Kid"}]
    assert [each["code"] for each in report(result.events, "Sect")] == ["income"]


def test_a_faction_learns_who_sent_it_a_notebook_and_the_sender_not_who_got_it() -> None:
    orders = [order("pass", notebook="Black", to_faction="Clan")]

    to_kid = play(position(carrier="Shade", Sect="Shade", Clan="Kid"), Sect=orders)
    to_owl = play(position(carrier="Shade", Sect="Shade", Clan="Owl"), Sect=orders)

    assert told(to_kid, "Clan", "notebook_received") == [
        {"notebook": "Black", "carrier": "Kid", "faction": "Sect"}
    ]
    assert seen(to_kid, "Sect") == seen(to_owl, "Sect")


@pytest.mark.parametrize(
    ("written", "executed", "lies"), [("Kid", "Pup", [False, True]), ("Pup", "Kid", [True, False])]
)
def test_a_false_notebook_use_has_no_place_of_its_own_in_the_list(
    written: str, executed: str, lies: list[bool]
) -> None:
    captives = {"Kid": "Sect", "Pup": "Sect"}
    world = position(None, captives, "Shade", Squad="Intern", Sect="Shade Owl", Clan="Kid Pup Crowbar")
    orders = [order("write", "Shade", name=f"Real {written}"), order("execute", "Owl", target=executed)]
    faces = {("Squad", "gather", "", 0): [10, 1]}

    result = play(world, faces, Squad=[order("gather", "Intern")], Sect=orders)

    assert [lead["about"] for lead in told(result, "Squad", "lead")] == ["Kid", "Pup"]
    assert [lead.lie for lead in result.world.leads] == lies


def test_the_order_of_prisoners_does_not_tell_who_is_cheaper() -> None:
    world = position(Squad="Granite", Clan="Kid Crowbar Owl")
    faces = {ATTACK: [9, 9, 2, 2, 2], DEFENCE: [2] * 5}
    attack = order("attack", "Granite", target="Kid", mode="alive")

    result = play(world, faces, Squad=[attack], Clan=[order("guard", "Crowbar", target="Kid")])

    assert told(result, "Squad", "prisoner_taken") == [{"code": "Crowbar"}, {"code": "Kid"}]


@pytest.mark.parametrize(("parry", "fate"), [(2, "freed"), (6, "still_held")])
def test_a_rescuer_learns_whether_the_captive_is_free(parry: int, fate: str) -> None:
    world = position(captives={"Kid": "Clan"}, Squad="Kid Granite Intern", Clan="Pup Owl")
    faces = {ATTACK: [6, 2, 2, 2, 2, 2, 2], DEFENCE: [parry, 2]}
    attack, guard = order("attack", "Granite Intern", target="Kid"), order("guard", "Pup Owl", captives=True)

    (attacked,) = told(play(world, faces, Squad=[attack], Clan=[guard]), "Squad", "attacked")

    assert attacked["fate"] == fate


@pytest.mark.parametrize(
    ("clan", "parry", "notices"),
    [
        ("Kid Pup", 2, ["notebook_lost"]),
        ("Kid Pup", 6, ["notebook_inherited"]),
        ("Kid", 6, ["notebook_lost"]),
    ],
)
def test_a_faction_learns_whether_a_fallen_carriers_notebook_is_still_its_own(
    clan: str, parry: int, notices: list[str]
) -> None:
    world = position(carrier="Kid", Squad="Granite Lens", Clan=clan)

    result = play(
        world, {ATTACK: [6] * 5, DEFENCE: [parry]}, Squad=[order("attack", "Granite", target="Kid")]
    )

    assert [each["code"] for each in report(result.events, "Clan") if "notebook" in each["data"]] == notices


@pytest.mark.parametrize(
    ("asking", "subject"),
    [
        (order("gather", "Intern"), ""),
        (order("find_name", "Intern", target="Kid"), "kid"),
        (order("find_enemy_sponsors", "Intern", faction="Clan"), "clan"),
    ],
)
def test_an_investigation_that_finds_nothing_says_so(asking: dict[str, Any], subject: str) -> None:
    faces = {("Squad", asking["do"], subject, 0): [2, 2]}

    result = play(position(Squad="Intern", Clan="Kid"), faces, Squad=[asking])

    assert told(result, "Squad", "nothing_learned") == [{}]
