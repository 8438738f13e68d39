"""Bots in seats. They send their orders as a turn opens, so that the GM can read and change them."""

import logging
from collections.abc import Mapping
from typing import Any

from gm.contract.bot import Bot, bot_dice
from gm.contract.rules import Accepted, Json
from gm.models import Game, Report, Seat, Submission, Turn
from gm.models.games import LESSON
from gm.registry import kind_of

logger = logging.getLogger(__name__)

Source = Submission.Source


def play(game: Game, turn: Turn, only: Seat | None = None) -> None:
    """Think and send at once. Call it under the game's lock."""
    send(game, turn, think(game, turn, only))


def think(game: Game, turn: Turn, only: Seat | None = None) -> dict[int, Accepted]:
    """What the bots would send, by seat. In turn 0 it raises Refused if one cannot set up."""
    seats = [seat for seat in _unplayed(game, turn) if only in (None, seat)]
    if not seats:
        return {}
    public = {number: each.public for number, each in turn.latest_submissions().items()}
    state, chosen = kind_of(game).storage.load(game), {}
    for seat in seats:
        others = [public[number] for number in sorted(public) if number != seat.number]
        try:
            content = _choose(game, turn, seat, state, others)
            chosen[seat.number] = kind_of(game).rules.accept(state, seat.number, content, others)
        except Exception:
            if not turn.number:
                raise
            # A silent seat is better than a turn that cannot go on.
            logger.exception("The bot in seat %s of game %s failed.", seat.number, game.slug)
        else:
            public[seat.number] = chosen[seat.number].public
    return chosen


def send(game: Game, turn: Turn, chosen: Mapping[int, Accepted]) -> None:
    """Call it under the game's lock. A seat that a person has played meanwhile is left alone."""
    for seat, saved in _unplayed(game, turn).items() if chosen else ():
        accepted = chosen.get(seat.number)
        if accepted and (not saved or saved.dropped or saved.content != accepted.content):
            _send(turn, seat, accepted, saved)


def _unplayed(game: Game, turn: Turn) -> dict[Seat, Submission | None]:
    """The bots' seats in which no person has given orders, with what is saved for each."""
    seats = [seat for seat in game.seats.all() if seat.played_by_bot and turn.is_for(seat)]
    sent = turn.latest_submissions() if seats else {}
    by_people = {number for number, each in sent.items() if each.source not in (Source.BOT, Source.DROPPED)}
    return {seat: sent.get(seat.number) for seat in seats if seat.number not in by_people}


def _send(turn: Turn, seat: Seat, accepted: Accepted, saved: Submission | None) -> None:
    turn.submissions.create(
        seat=seat,
        revision=saved.revision + 1 if saved else 1,
        source=Source.BOT,
        content=accepted.content,
        public=accepted.public,
        ready=True,
        # A player's salt stays with his seat, or his leaving would take it out of the dice.
        salt=saved.salt if saved else "",
    )


def suggestion(seat: Seat, turn: Turn) -> Json:
    """What a bot would send in a player's place."""
    return _choose(seat.game, turn, seat, kind_of(seat.game).storage.load(seat.game), [])


def _choose(game: Game, turn: Turn, seat: Seat, state: Any, others: list[Json]) -> Json:
    reports = Report.objects.filter(seat=seat).order_by("turn__number").values_list("turn__number", "events")
    view = kind_of(game).rules.view(state, seat.number)
    chosen = _bot(game, seat)(seat.number, view, dict(reports), others, bot_dice(game.secret, turn.number))
    # One order that the rules refuse would otherwise cost it the whole turn.
    return kind_of(game).rules.salvage(state, seat.number, chosen) if turn.number else chosen


def _bot(game: Game, seat: Seat) -> Bot:
    """A practice game's level is that of the rivals: whoever stands in for its player does his best."""
    tools = kind_of(game).tools
    if tools.practice and game.level and not seat.user_id:
        return (tools.practice.lesson if game.level == LESSON else tools.practice.levels[game.level]).bot
    assert tools.bot, "This game has no bots."
    return tools.bot
