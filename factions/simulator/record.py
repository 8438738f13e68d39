"""A simulated game in the export format."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime

from dice import commitment
from factions import KEY
from factions.rules.game import DeathNote
from factions.simulator.match import Match, Played
from gm.archive import schema
from gm.contract.rules import SET_UP, Json

_RULES = DeathNote()
# The file's schema takes lists, and no tuples.
_SET_UP = asdict(SET_UP) | {"actors": [], "waits_for": []}


def record(match: Match, played: Sequence[Played], title: str, now: datetime) -> schema.Game:
    settings = asdict(match.settings)
    language = settings.pop("language")
    turns: list[Json] = []
    for each in played:
        phase = turns[-1]["drafts"][0]["next_phase"] if turns else _SET_UP
        turns.append(_turn(each, phase, settings, now))
    seats = [_seat(standing, len(match.kinds)) for standing in turns[-1]["drafts"][0]["standings"]]
    return schema.Game.model_validate(
        {
            **{"format": schema.GAME, "version": schema.VERSION, "kind": KEY, "title": title},
            **{"language": language, "settings": settings, "status": "finalised", "created_at": now},
            **{"secret": match.secret, "commitment": commitment(match.secret)},
            **dict.fromkeys(("turn_hours", "schedule", "grace_hours")),
            **{"close_early": True, "auto_publish": True, "live": False},
            **{"seats": seats, "turns": turns, "messages": [], "log": []},
        }
    )


def _seat(standing: Json, founded: int) -> Json:
    npc = standing["seat"] > founded
    flags = {"npc": npc, "bot": not npc, "out": standing["out"], "won": standing["won"], "shelved": False}
    return {"number": standing["seat"], "title": standing["title"], "nickname": "", "private": None, **flags}


def _turn(played: Played, phase: Json, settings: Json, now: datetime) -> Json:
    """A turn's export, resolved through the host's contract so that it is what a site would store."""
    world = played.before
    sent = {s: _RULES.accept(world, s, each.model_dump(mode="json"), []) for s, each in played.sent.items()}
    outcome = _RULES.resolve(world, {seat: each.content for seat, each in sent.items()}, [], played.dice)
    draft = {
        "number": 1,
        "rules_version": _RULES.version,
        "inputs": {"revisions": {str(seat): 1 for seat in sent}, "rulings": [], "settings": settings},
        **outcome.as_kept(),
        "created_at": now,
    }
    by_bot = {"revision": 1, "source": "bot", "request": "", "ready": True, "salt": "", "created_at": now}
    silent = dict.fromkeys(("news", "note", "answer"), "")
    return {
        **{"number": world.turn, "status": "published", "phase": phase, "salts": {}, "prose": {}},
        **dict.fromkeys(("opened_at", "closed_at", "published_at"), now),
        **{"deadline": None, "time_left": None, "grace_used": False, "taken_back": False, "rulings": []},
        "submissions": [
            {"seat": seat, "message": "", **asdict(each), **by_bot} for seat, each in sent.items()
        ],
        "drafts": [draft],
        "reports": [{"seat": seat, "events": told, **silent} for seat, told in outcome.reports.items()],
    }
