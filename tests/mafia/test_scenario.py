"""Runs every game in cases/*.cases, and what `adjudicate` makes of a bad file."""

import json
import tomllib
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from gm.files.reading import BadFile
from mafia.adjudicating import verdict
from tests.support.cases import cases
from tests.support.mafia.players import BAZPORS_ROLES, SPORT_ROLES
from tests.support.paths import ROOT

SPORT = f'game = "sport-mafia"\nroles = {json.dumps(SPORT_ROLES)}\n'
BAZPORS = f'game = "bazpors"\nroles = {json.dumps(BAZPORS_ROLES[:10])}\n'


def judged(scenario):
    return verdict(scenario["game"], scenario, None)


def unordered(key, value):
    if key == "exits":
        return {time: sorted(seats) for time, seats in value.items()}
    return sorted(value) if key == "rejected" else value


@pytest.mark.parametrize("text", list(cases(Path(__file__).parent / "cases")))
def test_the_game_has_its_one_right_result(text):
    scenario = tomllib.loads(text)
    expect = scenario.pop("expect")
    assert expect, "a case must expect something"
    if "error" in expect:
        with pytest.raises(BadFile) as raised:
            judged(scenario)
        assert [word for word in expect["error"] if word not in str(raised.value)] == []
        return
    summary = judged(scenario).summary
    assert {key: unordered(key, summary[key]) for key in expect} == {
        key: unordered(key, value) for key, value in expect.items()
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('game = "bazpors"', "roles: this key is missing"),
        ('game = "sport-mafia"\nroles = ["don"]', "roles: 1 seats, but the game is for 7 or 8 or 9 or 10"),
        (SPORT + "settings = { link = 'all' }", "settings.link: unknown key"),
        (SPORT + "settings = { ties = 'coin' }", "settings.ties: expected one of club, official"),
        (SPORT + "settings = { points = { don_win = nan } }", "settings.points.don_win: expected a number"),
        (SPORT + "[[rounds]]\nsherif = 2", "rounds[1].sherif: unknown key; did you mean sheriff?"),
        (SPORT + "[[rounds]]\n[[rounds]]\ndon = 11", "rounds[2].don: expected a whole number from 1 to 10"),
        (SPORT + "[[rounds]]\nnominations = [[1]]", "rounds[1].nominations[1]: expected two seats"),
        (SPORT + "[[rounds]]\nvotes = { 1 = [2] }", "rounds[1].votes: expected a list"),
        (SPORT + "[[rounds]]\nshots = { 8 = 1, 08 = 2 }", "rounds[1].shots.08: seat 8 is listed twice"),
        (SPORT + "[[rounds]]\nbest_player = 1", "rounds[1].best_player: this key belongs above"),
        (BAZPORS + "[[rounds]]\nguess = { seat = 4 }", "rounds[1].guess.role: this key is missing"),
        (BAZPORS + "[[rounds]]\nshot = 4\ntrade = { give = 1, target = 9 }", "one action a night"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(text, message):
    with pytest.raises(BadFile) as raised:
        judged(tomllib.loads(text))
    assert message in str(raised.value)


def test_the_command_tells_a_game_in_words(tmp_path):
    (tmp_path / "game.toml").write_text(
        SPORT + "[[rounds]]\nnominations = [[1, 8], [2, 3]]\nvotes = [{ 8 = [1, 2] }]\nsheriff = 10"
    )
    out = StringIO()
    call_command("adjudicate", tmp_path / "game.toml", stdout=out)
    lines = [line.strip() for line in out.getvalue().splitlines()]
    told = ["Day 1", "Seat 8: Seat 1, Seat 2", "Voted out: Seat 3.", "The sheriff's check: Seat 10 — black."]
    assert [line for line in lines if line in told] == told


def test_the_points_table_and_the_best_player_can_be_given():
    text = SPORT + "best_player = 8\nsettings = { points = { citizen_win = 1.25 } }\n"
    summary = judged(
        tomllib.loads(text + "[[rounds]]\ndisqualified = [9, 10]\n[[rounds]]\nnominations = [[1, 8]]")
    )
    assert summary.summary["points"] == [*[1.25] * 6, 4, 1, 0, 0]


def test_the_example_in_the_docs_plays_as_it_reads():
    docs = (ROOT / "docs/scenarios.md").read_text("utf-8")
    example = docs.partition("## A Mafia scenario")[2].split("```")[1].removeprefix("toml")
    summary = judged(tomllib.loads(example)).summary
    assert (summary["exits"], summary["rejected"]) == ({"night 1": [1], "day 2": [6]}, [])


def test_the_account_says_what_the_file_has_and_the_game_did_not_use():
    rounds = "[[rounds]]\nnominations = [[1, 8], [2, 3]]\nvotes = [{ 3 = [1], 8 = [1] }, { 8 = [2] }]\n"
    result = judged(
        tomllib.loads(f"{SPORT}best_player = 7\n{rounds}[[rounds]]\ndisqualified = [8, 9, 10]\ndon = 1")
    )
    assert result.summary["rejected"] == ["best_player"]
    assert [line for line in result.account.splitlines() if line.startswith("Ignored")] == [
        "Ignored: on day 1 seat 1 votes twice; only 8 gets it.",
        "Ignored: rounds[1].votes is not reached.",
        "Ignored: rounds[2].don is not reached.",
    ]


def test_a_file_that_names_no_game_is_told_so(tmp_path):
    (tmp_path / "game.toml").write_text(SPORT.partition("\n")[2])
    with pytest.raises(SystemExit):
        call_command("adjudicate", tmp_path / "game.toml", stdout=(out := StringIO()))
    assert "with no game key, the file is read as death-note" in out.getvalue()
