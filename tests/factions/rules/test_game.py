"""The rules as the host sees them."""

import json
from typing import Any

import pytest

from dice import Dice
from factions.rules import snapshot
from factions.rules.game import DeathNote
from factions.rules.world import Settings, World
from gm.contract.rules import Outcome, Problem, Refused, Standing, end_ruling
from tests.support.factions.house_table import HOUSE_TABLE
from tests.support.factions.positions import order, position

RULES = DeathNote()
DICE = Dice("secret", [], 1)
FOUNDINGS: dict[int, dict[str, Any]] = {
    2: {"name": "Clan", "kind": "mafia", "roster": {"bandit": 1}},
    5: {"name": "Squad", "kind": "police"},
}


def table() -> World:
    return position(carrier="Kid", Clan="Kid Crowbar", Squad="Lens")


def problems(world: World, content: Any, others: Any = ()) -> tuple[Problem, ...]:
    with pytest.raises(Refused) as refused:
        RULES.accept(world, 1, content, others)
    return refused.value.problems


def codes(outcome: Outcome, seat: int) -> list[str]:
    return [each["code"] for each in outcome.reports[seat]]


def test_the_opening_has_the_gms_settings_and_the_games_language() -> None:
    view = RULES.view(RULES.opening({"informers": False, "turn_limit": 9}, "ru"), 1)

    settings = view["settings"]
    assert view["turn"] == 0
    assert (settings["informers"], settings["turn_limit"], settings["language"]) == (False, 9, "ru")


def test_only_the_name_and_kind_of_a_founding_are_public() -> None:
    accepted = RULES.accept(World(), 1, FOUNDINGS[2] | {"name": " Red \n Hand "}, [])

    assert accepted.public == {"name": "Red Hand", "kind": "mafia"}
    assert accepted.content["roster"] == {"bandit": 1}


def test_a_founding_with_another_seats_name_is_refused() -> None:
    assert problems(World(), FOUNDINGS[2], [{"name": "CLAN", "kind": "sect"}]) == (
        Problem("name_taken", ("name",), {"faction": "CLAN"}),
    )


def test_a_game_of_police_alone_cannot_start() -> None:
    RULES.check_start([{"kind": "mafia"}, {"kind": "mafia"}])
    with pytest.raises(Refused) as refused:
        RULES.check_start([{"kind": "police"}, {"kind": "police"}])

    assert refused.value.problems == (Problem("only_police", ("kind",)),)


def test_accepted_orders_are_spelled_out_in_full_and_accepted_again_unchanged() -> None:
    accepted = RULES.accept(table(), 1, {"orders": [order("attack", "crow-BAR", target="le ns")]}, [])

    assert accepted.public == {}
    assert accepted.content == {
        "orders": [
            {"do": "attack", "by": ["Crowbar"], "despite_losses": False, "target": "le ns", "mode": "kill"}
        ],
        "defence": "kill",
        "receiver": "",
    }
    assert RULES.accept(table(), 1, accepted.content, []) == accepted


def test_every_illegal_order_is_reported_with_its_place_and_field() -> None:
    orders = [order("rob", "Kid"), order("rob", "Kid"), order("attack", "Crowbar", target="Kid")]

    assert problems(table(), {"orders": orders}) == (
        Problem("busy", ("orders", 1, "by"), {"code": "Kid", "number": 1}),
        Problem("own_character", ("orders", 2, "target")),
    )


@pytest.mark.parametrize("code", ["Lens", "Phantom"])
def test_a_stranger_is_refused_in_the_same_way_whether_or_not_he_exists(code: str) -> None:
    assert problems(table(), {"receiver": code}) == (Problem("not_ours", ("receiver",), {"code": code}),)
    assert problems(table(), {"orders": [order("rob", code)]}) == (
        Problem("not_ours", ("orders", 0, "by"), {"code": code}),
    )


@pytest.mark.parametrize(
    ("content", "path"),
    [
        ([], ()),
        ({"coins": 1000}, ("coins",)),
        ({"defence": "flee"}, ("defence",)),
        ({"orders": "rob"}, ("orders",)),
        ({"orders": [order("bribe", "Kid")]}, ("orders", 0)),
        ({"orders": [order("attack", "Kid")]}, ("orders", 0, "target")),
        ({"orders": [order("attack", "Kid", target="x" * 81)]}, ("orders", 0, "target")),
        ({"orders": [order("attack", "Kid", target="\ud800")]}, ("orders", 0, "target")),
        ({"orders": [order("rob", "Kid", dice=[10])]}, ("orders", 0, "dice")),
    ],
)
def test_malformed_orders_are_refused_with_the_path_at_fault(content: Any, path: Any) -> None:
    assert [(each.code, each.path) for each in problems(table(), content)] == [("malformed", path)]


def test_turn_0_seats_the_factions_and_opens_turn_1() -> None:
    outcome = RULES.resolve(World(Settings(classes=HOUSE_TABLE)), FOUNDINGS, [], DICE)

    assert outcome.standings == [Standing(2, "Clan"), Standing(5, "Squad")]
    assert codes(outcome, 5) == ["founded", "founded", "start"]
    assert outcome.next_phase is not None
    assert outcome.next_phase.actors == outcome.next_phase.waits_for == [2, 5]
    view = json.loads(json.dumps(RULES.view(snapshot.load(outcome.snapshot), 2)))
    assert (view["turn"], view["coins"], [each["class"] for each in view["roster"]]) == (1, 205, ["bandit"])


def test_an_npc_sect_gets_a_new_seat_and_no_turn_waits_for_it() -> None:
    outcome = RULES.resolve(table(), {1: {"orders": [order("discard", "Kid", notebook="Black")]}}, [], DICE)

    assert outcome.next_phase is not None
    assert (outcome.next_phase.actors, outcome.next_phase.waits_for) == ([1, 2, 3], [1, 2])


def test_a_victory_leaves_no_next_phase_and_the_loser_gets_the_news() -> None:
    outcome = RULES.resolve(table(), {1: {"orders": [order("write", "Kid", name="Real Lens")]}}, [], DICE)

    assert outcome.next_phase is None
    assert outcome.standings == [Standing(1, "Clan", won=True), Standing(2, "Squad", out=True)]
    assert codes(outcome, 2) == ["dropped_out", "game_over", "guards_kept", "member_died", "income"]


@pytest.mark.parametrize(("winners", "won"), [([], [False, False]), ([2], [False, True])])
def test_the_gms_latest_ending_counts(winners: list[int], won: list[bool]) -> None:
    outcome = RULES.resolve(table(), {}, [end_ruling([1]), end_ruling(winners)], DICE)

    assert outcome.next_phase is None
    assert [standing.won for standing in outcome.standings] == won


def test_a_snapshot_of_an_unknown_format_is_not_read() -> None:
    with pytest.raises(ValueError, match="format 99"):
        snapshot.load(snapshot.dump(table()) | {"format": 99})
