"""What no single position shows: chance, and what lasts from one turn to the next."""

from collections import Counter
from dataclasses import replace
from typing import Any

import pytest

from dice import Dice
from factions.rules import turn
from factions.rules.ending import Ending
from factions.rules.plan import Plan
from factions.rules.world import Crime, Lead, Settings, World
from tests.support.factions.positions import noted, order, play, position, told

SECRETS = [f"secret {number}" for number in range(60)]


def values(result: turn.Result, faction: str) -> list[str]:
    return [lead["value"] for lead in told(result, faction, "lead")]


def test_factions_that_tie_for_initiative_roll_again_among_themselves() -> None:
    class Scripted(Dice):
        def roll(self, key: Any, size: int) -> tuple[int, ...]:
            faces = {"Clan": [5, 7, 1], "Gang": [4], "Sect": [5, 7, 10], "Squad": [5, 8]}
            return (faces[key[0]][key[2]],)

    world = position(Clan="Kid", Gang="Pup", Sect="Shade", Squad="Lens")

    (initiative,) = noted(turn.resolve(world, {}, Scripted("", [], 1)), "initiative")

    assert initiative["factions"] == [
        {"faction": "Squad", "faces": [5, 8]},
        {"faction": "Sect", "faces": [5, 7, 10]},
        {"faction": "Clan", "faces": [5, 7, 1]},
        {"faction": "Gang", "faces": [4]},
    ]


def test_factions_act_in_the_rolled_order() -> None:
    world = position(Clan="Kid", Gang="Pup")
    seen = set()
    for secret in SECRETS[:10]:
        result = play(world, secret=secret, Clan=[order("rob", "Kid")], Gang=[order("rob", "Pup")])
        rolled = [each["faction"] for each in noted(result, "initiative")[0]["factions"]]
        assert [event.to for event in result.events if event.code == "order"] == rolled
        seen.add(rolled[0])

    assert seen == {"Clan", "Gang"}


def test_a_die_settles_equal_prices() -> None:
    world = position(Clan="Kid Pup", Squad="Granite")
    orders: Any = {
        "Clan": [order("guard", "Pup", target="Kid")],
        "Squad": [order("attack", "Granite", target="Kid")],
    }
    faces = {("Squad", "attack", "kid", 0): [6, 2, 2, 2, 2]}

    results = [play(world, faces, secret, **orders) for secret in SECRETS]

    dead = Counter(each["code"] for result in results for each in told(result, "Clan", "member_died"))
    assert dead.total() == 60
    assert 18 <= dead["Kid"] <= 42


def holding_kid() -> World:
    world = position(captives={"Kid": "Squad"}, Squad="Shield Intern Lens", Clan="Kid Pup Crowbar")
    orders = [order("guard", "Shield Intern", captives=True), order("find_sponsors", "Lens")]
    return play(world, {("questioning", "Kid"): [2]}, Squad=orders).world


def test_a_silent_faction_keeps_its_guards_turn_after_turn_and_the_others_idle() -> None:
    result = play(play(holding_kid()).world)

    assert result.world.characters["Kid"].holder == "Squad"
    assert [each["order"]["do"] for each in told(result, "Squad", "order")] == ["guard"]


def test_an_empty_list_of_orders_is_not_silence() -> None:
    world = holding_kid()

    assert play(world, Squad=[]).world.characters["Kid"].holder is None


def test_a_kept_guard_order_goes_on_without_its_dead() -> None:
    world = holding_kid()
    world.characters["Intern"] = replace(world.characters["Intern"], fate="fight")

    (kept,) = told(play(world), "Squad", "order")

    assert (kept["order"]["by"], kept["status"]) == (["Shield"], "done")


def test_those_who_took_a_captive_guard_him_for_that_turn_only() -> None:
    world = position(Squad="Granite", Clan="Kid Pup")
    key = ("Squad", "attack", "kid", 0)
    faces = {key: [9, 2, 2, 2, 2], (*key, "defence"): [2]}

    first = play(world, faces, Squad=[order("attack", "Granite", target="Kid", mode="alive")]).world

    assert first.characters["Kid"].holder == "Squad"
    assert play(first).world.characters["Kid"].free


def test_the_defence_mode_and_the_receiver_stand_until_they_are_changed() -> None:
    def after(world: World, plan: Plan) -> World:
        return turn.resolve(world, {"Clan": plan}, Dice("secret", [], world.turn)).world

    world = after(position(Clan="Kid", Squad="Lens"), Plan(defence="alive", receiver="k-id"))
    world = after(play(world).world, Plan())
    assert (world.factions["Clan"].defence, world.factions["Clan"].receiver) == ("alive", "Kid")

    clan = after(world, Plan(defence="kill", receiver="")).factions["Clan"]
    assert (clan.defence, clan.receiver) == ("kill", None)


def test_a_notebook_taken_in_a_fight_can_be_used_next_turn_and_every_turn_after() -> None:
    world = position(carrier="Shade", Sect="Shade Owl Pup Intern", Clan="Crowbar")
    key = ("Clan", "attack", "shade", 0)
    faces = {key: [6, 2, 2, 2], (*key, "defence"): [2, 2]}

    world = play(world, faces, Clan=[order("attack", "Crowbar", target="Shade")]).world
    world = play(world, Clan=[order("write", "Crowbar", name="Real Owl")]).world
    world = play(world, Clan=[order("write", "Crowbar", name="Real Pup")]).world

    assert [member.code for member in world.free("Sect")] == ["Intern"]


def test_questioning_names_every_comrade_before_it_repeats_one() -> None:
    for secret in SECRETS[:10]:
        world, named = holding_kid(), []
        for _ in range(3):
            result = play(world, {("questioning", "Kid"): [10]}, secret)
            world = result.world
            named += [lead["about"] for lead in told(result, "Squad", "lead") if lead["what"] == "class"]
        assert sorted(named[:2]) == ["Crowbar", "Pup"]
        assert named[2] in ("Crowbar", "Pup")


def test_enemy_sponsors_found_in_an_earlier_turn_are_not_found_again() -> None:
    world = position(sponsors={"Casino": "Clan", "Docks": "Clan"}, Squad="Intern", Clan="Kid")
    found = []
    for _ in range(3):
        faces = {("Squad", "find_enemy_sponsors", "clan", 0): [10, 2]}
        result = play(world, faces, Squad=[order("find_enemy_sponsors", "Intern", faction="Clan")])
        world = result.world
        found += [(lead["what"], lead["value"]) for lead in told(result, "Squad", "lead")]

    assert sorted(found[:2]) == [("sponsor", "Casino"), ("sponsor", "Docks")]
    assert found[2:] == [("no_more_sponsors", "")]


@pytest.mark.parametrize(
    ("do", "target"),
    [
        ("find_name", "Kid"),
        ("find_name", "Phantom"),
        ("find_faction", "Kid"),
        ("find_faction", "Phantom"),
        ("inquest", "Phantom"),
    ],
)
def test_the_same_question_gets_the_same_lie_in_every_turn_however_it_is_typed(do: str, target: str) -> None:
    world = position(Squad="Intern", Clan="Kid", Gang="Pup", Sect="Shade")
    lies = []
    for typed in [target, target.upper(), "-".join(target)] * 3:
        result = play(
            world, {("Squad", do, target.lower(), 0): [1, 2]}, Squad=[order(do, "Intern", target=typed)]
        )
        world = result.world
        lies += values(result, "Squad")

    assert lies == [lies[0]] * 9


def test_each_culprit_keeps_his_own_double() -> None:
    world = position(Squad="Intern", Clan="Kid Pup")
    world.crimes.append(Crime(0, "robbery", "Jeweller", ("Kid", "Pup")))
    lies = []
    for kid, pup in [(1, 2), (2, 1), (1, 1)]:
        key = ("Squad", "inquest", "jeweller", 0, "against")
        faces = {(*key, "Kid"): [kid, 2], (*key, "Pup"): [pup, 2]}
        result = play(world, faces, Squad=[order("inquest", "Intern", target="Jeweller")])
        world = result.world
        lies.append(values(result, "Squad"))

    assert lies[0] != lies[1]
    assert sorted(lies[2]) == sorted(lies[0] + lies[1])


def test_two_groups_that_gather_in_one_turn_hear_the_same_rumour() -> None:
    faces = {("Squad", "gather", "", 0): [1, 2], ("Squad", "gather", "", 1): [1, 2]}
    orders = [order("gather", "Intern"), order("gather", "Clerk")]

    first, second = told(
        play(position(Squad="Intern Clerk", Clan="Kid"), faces, Squad=orders), "Squad", "lead"
    )

    assert first == second


def test_changing_one_order_rerolls_no_other() -> None:
    world = position(Clan="Kid Pup Crowbar Owl", Squad="Lens Granite")
    rob, ask = order("rob", "Crowbar"), order("find_name", "Owl", target="Lens")

    def rolls(*orders: dict[str, Any]) -> dict[tuple[str, str], list[int]]:
        result = play(world, Clan=list(orders), Squad=[order("gather", "Lens")])
        return {(roll["key"][0], roll["key"][1]): roll["faces"] for roll in noted(result, "roll")}

    before = rolls(rob, ask)
    after = rolls(order("attack", "Kid", target="Granite"), ask, order("rob", "Pup Crowbar"))

    assert after["Clan", "find_name"] == before["Clan", "find_name"]
    assert after["Squad", "gather"] == before["Squad", "gather"]
    assert after["Clan", "rob"][:-1] == before["Clan", "rob"]


def test_two_like_orders_roll_different_dice() -> None:
    world = position(Squad="Lens Owl", Clan="Kid")

    first, second = noted(play(world, Squad=[order("gather", "Lens"), order("gather", "Owl")]), "roll")

    assert first["faces"] != second["faces"]


def test_the_turn_limit_ends_the_game_in_a_draw_after_that_turn() -> None:
    first = play(position(Settings(turn_limit=2), Squad="Lens", Clan="Kid"))
    second = play(first.world)

    assert (first.ending, second.ending) == (None, Ending("turn_limit", ()))
    assert told(second, "Clan", "game_over") == [{"cause": "turn_limit", "winners": []}]


def test_a_victory_in_the_last_turn_is_no_draw() -> None:
    world = position(Settings(turn_limit=1), carrier="Kid", Squad="Lens", Clan="Kid")

    assert play(world, Clan=[order("write", "Kid", name="Real Lens")]).ending == Ending("victory", ("Clan",))


@pytest.mark.parametrize("winners", [(), ("Squad",), ("Squad", "Clan")])
def test_the_gm_ends_a_game_with_any_winners_or_none(winners: tuple[str, ...]) -> None:
    assert play(position(Squad="Lens", Clan="Kid"), winners=winners).ending == Ending("ruling", winners)


def after_the_clan_drops_out() -> turn.Result:
    world = position(None, {"Pup": "Squad"}, "Shade", Sect="Shade", Clan="Kid Pup", Squad="Lens Shield")
    guard, write = order("guard", "Shield", captives=True), order("write", "Shade", name="Real Kid")
    return play(world, Sect=[write], Squad=[guard])


def test_a_drop_out_is_announced_and_the_end_of_its_captives_is_no_crime() -> None:
    result = after_the_clan_drops_out()

    assert told(result, "Sect", "dropped_out") == [{"faction": "Clan"}]
    assert told(result, "Squad", "captive_gone") == [{"code": "Pup"}]
    assert [crime.victim for crime in result.world.crimes] == ["Kid"]


def test_an_order_naming_a_faction_that_is_out_is_rejected() -> None:
    result = play(
        after_the_clan_drops_out().world,
        Sect=[order("pass", notebook="Black", to_faction="Clan")],
        Squad=[order("find_enemy_sponsors", "Lens", faction="Clan")],
    )

    whys = [(each["status"], each["why"]["code"]) for each in noted(result, "order")]
    assert whys == [("rejected", "faction_out"), ("rejected", "faction_out")]


def test_questioning_never_names_the_dead() -> None:
    world = holding_kid()
    world.characters["Pup"] = replace(world.characters["Pup"], fate="fight")

    results = [play(world, {("questioning", "Kid"): [10]}, secret) for secret in SECRETS[:20]]

    assert {lead["about"] for result in results for lead in told(result, "Squad", "lead")} == {"Crowbar"}


def test_only_a_class_told_to_the_holder_itself_keeps_a_comrade_from_being_named() -> None:
    world = holding_kid()
    world.leads += [
        Lead("Squad", 0, "find_name", "name", "Pup", "Real Pup"),
        Lead("Sect", 0, "questioning", "class", "Pup", "gopokid"),
    ]

    results = [play(world, {("questioning", "Kid"): [10]}, secret) for secret in SECRETS[:20]]

    named = {lead["about"] for result in results for lead in told(result, "Squad", "lead")}
    assert named == {"Crowbar", "Pup"}


def test_a_sponsor_that_another_faction_has_found_can_still_be_found() -> None:
    world = position(sponsors={"Casino": "Clan"}, Squad="Intern", Clan="Kid", Sect="Shade")
    world.leads.append(Lead("Sect", 0, "find_enemy_sponsors", "sponsor", "Clan", "Casino"))
    faces = {("Squad", "find_enemy_sponsors", "clan", 0): [10, 2]}

    result = play(world, faces, Squad=[order("find_enemy_sponsors", "Intern", faction="Clan")])

    assert values(result, "Squad") == ["Casino"]


@pytest.mark.parametrize(
    ("illegal", "why"),
    [
        (order("guard", "Kid"), "ward_or_captives"),
        (order("guard", "Kid", target="Pup", captives=True), "ward_or_captives"),
        (order("pass", "Kid", notebook="Black", to="Pup"), "pass_is_no_action"),
        (order("pass", notebook="Black"), "pass_to_one"),
        (order("pass", notebook="Black", to="Pup", to_faction="Squad"), "pass_to_one"),
        (order("pass", notebook="Black", to="Kid"), "pass_to_carrier"),
        (order("attack", "Kid", target=" - "), "blank"),
        (order("write", "Kid", name=""), "blank"),
        (order("rob"), "nobody"),
    ],
)
def test_an_order_that_makes_no_sense_is_rejected_with_its_reason(illegal: dict[str, Any], why: str) -> None:
    (result,) = noted(play(position(carrier="Kid", Clan="Kid Pup", Squad="Lens"), Clan=[illegal]), "order")

    assert (result["status"], result["why"]["code"]) == ("rejected", why)


def test_a_receiver_is_told_when_he_robbed_without_the_notebook_that_he_expected() -> None:
    world = position(carrier="Pup", Clan="Kid Pup Crowbar", Squad="Lens")
    world.factions["Clan"] = replace(world.factions["Clan"], receiver="Kid")
    orders = [order("rob", "Kid", notebook=True), order("rob", "Pup", notebook=True), order("rob", "Crowbar")]

    robberies = told(play(world, Clan=orders), "Clan", "robbery")

    assert [each["notebook_missing"] for each in robberies] == [True, False, False]
