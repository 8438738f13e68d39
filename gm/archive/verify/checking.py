"""The whole check of a record, turn by turn."""

from dataclasses import replace
from typing import Any

from gm.archive import reading, references, schema
from gm.archive.errors import at, require
from gm.archive.verify.findings import Findings
from gm.archive.verify.replaying import Replay
from gm.contract.rules import Refused, Rules
from gm.registry import KINDS

#: A file with such a fault was read, and contradicts itself.
_CONTRADICTIONS = ("mismatch", "dangling", "out_of_order")


def verify(record: bytes | schema.Game, rules: Rules[Any] | None = None) -> Findings:
    """Check up to the first fault. Raises Refused for a file that is unreadable or of a newer release.

    `rules` are by default those that this site has for the record's kind of game.
    """
    try:
        game = _read(record)
    except Refused as refused:
        if refused.problems[0].code not in _CONTRADICTIONS:
            raise
        return Findings(fault=refused.problems[0])
    require(rules or game.kind in KINDS, "unknown_kind", kind=game.kind)
    rules = rules or KINDS[game.kind].rules
    require(all(each.rules_version <= rules.version for t in game.turns for each in t.drafts), "newer")
    return _replay(game, rules)


def _read(record: bytes | schema.Game) -> schema.Game:
    if isinstance(record, bytes):
        return reading.read(record)
    references.check(record)
    return record


def _replay(game: schema.Game, rules: Rules[Any]) -> Findings:
    findings = Findings(game)
    try:
        replay = Replay(game, rules)
        for turn in game.turns:
            with at("turns", turn.number):
                findings.turns.append(replay.check(turn))
        replay.check_seats()
        return replace(findings, later_settings=replay.later_settings())
    except Refused as refused:
        return replace(findings, fault=refused.problems[0])
