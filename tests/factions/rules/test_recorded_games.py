"""Whole games, one for each way to end. If one stops following, raise `DeathNote.version` and record anew."""

import gzip
from pathlib import Path

import pytest

from factions.rules.game import DeathNote
from gm.archive.verify.checking import verify

GAMES = Path(__file__).with_name("recorded")
#: The cause, and the kinds of the winners.
ENDINGS = {
    "sect": ("victory", ["sect"]),
    "clan-despite-an-npc": ("victory", ["mafia"]),
    "police-together": ("victory", ["police", "police"]),
    "nobody-left": ("nobody_left", []),
    "turn-limit": ("turn_limit", []),
    "gm-names-winners": ("ruling", ["sect", "mafia"]),
    "gm-calls-a-draw": ("ruling", []),
}


@pytest.mark.parametrize("name", ENDINGS)
def test_a_recorded_game_replays_to_the_same_end(name):
    findings = verify(gzip.decompress((GAMES / f"{name}.json.gz").read_bytes()), DeathNote())
    assert (findings.fault, findings.proved) == (None, True)
    assert [turn.replayed for turn in findings.turns] == [True] * len(findings.game.turns)
    last = findings.game.turns[-1].draft
    (ending,) = (event["data"] for event in last.log if event["code"] == "game_over")
    kinds = {faction["name"]: faction["kind"] for faction in last.snapshot["factions"]}
    assert (ending["cause"], [kinds[winner] for winner in ending["winners"]]) == ENDINGS[name]
