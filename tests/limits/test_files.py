"""The limits of scenarios and of a game's file, at each and one past it."""

import json
import re
from io import BytesIO

import pytest

from factions.limits import MAX_FILE_CHARACTERS
from factions.scenario import adjudicate
from factions.scenario.position import Position
from gm.archive import importing
from gm.contract import limits
from gm.contract.rules import Refused
from gm.files.nodes import Node
from gm.files.reading import BadFile, read_toml, text_of
from gm.management.commands.adjudicate import _adjudicate
from gm.wording.archive import word_fault
from mafia.scenario.reading import read
from tests.support.factions.house_table import HOUSE_TABLE
from tests.support.limits.stated import LIMITS
from tests.support.mafia.players import SPORT_ROLES
from tests.support.paths import FIXTURES

EXPORT = (FIXTURES / "game-2.json").read_bytes()
SECT = {"kind": "sect", "characters": {"Kid": "gopokid"}}


def factions(number):
    many = {f"f{n}": {"kind": "sect", "characters": {}} for n in range(number)}
    Position(Node({"factions": many}), HOUSE_TABLE)


def played(top=None, **faction):
    adjudicate({"factions": {"Sect": SECT | faction}} | (top or {}), HOUSE_TABLE)


def rounds(listed):
    read("sport-mafia", {"roles": list(SPORT_ROLES), "rounds": listed})


SCENARIOS = {
    "MAX_BYTES": lambda size: text_of(BytesIO(b"#" * size)),
    "MAX_SCENARIO_FACTIONS": factions,
    "MAX_ORDERS": lambda size: played(orders=[{"do": "gather"}] * size),
    "MAX_NOTEBOOKS": lambda size: played(
        {"notebooks": [{"id": str(n), "holder": "Kid"} for n in range(size)]}
    ),
    "MAX_PURSE": lambda size: played(coins=size),
    "MAX_TYPED": lambda size: played(sponsors=["x" * size]),
    "MAX_ROUNDS": lambda size: rounds([{}] * size),
    "MAX_LISTED": lambda size: rounds([{"fouls": [1] * size}]),
}


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_is_read_at_a_limit_and_refused_past_it(name):
    most = LIMITS[name]
    SCENARIOS[name](most)
    with pytest.raises(BadFile, match="limit is 1 MB" if name == "MAX_BYTES" else f"(limit is|to) {most}\\b"):
        SCENARIOS[name](most + 1)


def test_a_scenario_may_nest_as_deep_as_the_limit(tmp_path):
    path = tmp_path / "deep.toml"
    path.write_text("a = " + "[" * (limits.MAX_DEPTH - 1) + "]" * (limits.MAX_DEPTH - 1))
    assert read_toml(path)
    path.write_text("a = " + "[" * limits.MAX_DEPTH + "]" * limits.MAX_DEPTH)
    with pytest.raises(BadFile, match="more than 20 deep"):
        read_toml(path)


def test_a_scenarios_game_is_matched_like_any_other_choice_and_a_quoted_number_is_explained(tmp_path):
    path = tmp_path / "typed.toml"
    text = f'game = "Sport Mafia"\nroles = {json.dumps(SPORT_ROLES)}\n'
    path.write_text(text)
    assert _adjudicate(path, {}).summary["roles"] == list(SPORT_ROLES)
    path.write_text(text + 'best_player = "6"')
    with pytest.raises(BadFile, match="from 1 to 10 without quotes"):
        _adjudicate(path, {})


def fault_in(raw):
    try:
        importing.check_file(raw)
    except Refused as refused:
        return word_fault(refused.problems[0])
    return ""


def nested(game, depth):
    # The file, its log and an act are three.
    for _ in range(depth - 4):
        game["log"][0]["data"] = {"in": game["log"][0]["data"] if _ else {}}


def shelved_turns(game, number):
    blank = game["turns"][-1] | {"status": "shelved", "submissions": [], "rulings": [], "drafts": []}
    game["turns"] += [blank | {"number": n} for n in range(len(game["turns"]), number)]


def shelved_seats(game, number):
    game["seats"] += [
        game["seats"][0] | {"number": n + 1, "shelved": True} for n in range(len(game["seats"]), number)
    ]


IMPORTS = {
    "MAX_FILE_DEPTH": nested,
    "MAX_FILE_TURNS": shelved_turns,
    "MAX_FILE_SEATS": shelved_seats,
    "MAX_FILE_TEXT": lambda game, size: game["turns"][0]["prose"].update(all="x" * size),
    "MAX_TITLE": lambda game, size: game.update(title="x" * size),
}


@pytest.mark.parametrize("name", IMPORTS)
def test_a_games_file_is_read_at_a_limit_and_refused_past_it(name):
    def fault_at(size):
        game = json.loads(EXPORT)
        IMPORTS[name](game, size)
        return fault_in(json.dumps(game).encode())

    most = LIMITS[name]
    assert fault_at(most) == ""
    assert re.search(rf"the limit of {most}\.|more than {most} deep\.", fault_at(most + 1))


def test_nesting_that_overflows_the_parser_is_refused_with_the_limit():
    assert fault_in(b'{"a":' * 200_000).endswith("more than 30 deep.")


def test_an_export_in_a_forums_code_block_is_told_from_another_file():
    assert "Something comes before the export" in fault_in(b"```json\n" + EXPORT + b"```")


def test_a_world_may_hold_as_many_characters_as_the_limit():
    game = json.loads(EXPORT)
    people = game["turns"][3]["drafts"][0]["snapshot"]["characters"]
    more = range(len(people), MAX_FILE_CHARACTERS + 1)
    people += [people[0] | {"code": f"c{n}", "name": f"N{n}"} for n in more]
    assert "at characters it passes the limit of 20000." in fault_in(json.dumps(game).encode())
    people.pop()
    assert fault_in(json.dumps(game).encode()) == ""
