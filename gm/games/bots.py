"""Bots in seats. They send their orders as a turn opens, so that the GM can read and change them."""

import logging
from typing import Any

from gm.contract.bot import bot_dice
from gm.contract.rules import Accepted, Json
from gm.models import Game, Report, Seat, Submission, Turn
from gm.registry import kind_of

logger = logging.getLogger(__name__)

Source = Submission.Source


def play(game: Game, turn: Turn, only: Seat | None = None) -> None:
    """For each bot's seat in which no person has given orders. Call it under the game's lock.

    In turn 0 it raises Refused if a bot cannot set up.
    """
    played = (seat for seat in game.all_seats() if seat.played_by_bot)
    seats = [seat for seat in played if turn.is_for(seat) and only in (None, seat)]
    if not seats:
        return
    sent, state = turn.latest_submissions(), kind_of(game).storage.load(game)
    for seat in seats:
        saved = sent.get(seat.number)
        if saved and saved.source not in (Source.BOT, Source.DROPPED):
            continue
        others = [sent[number].public for number in sorted(sent) if number != seat.number]
        try:
            chosen = _choose(game, turn, seat, state, others)
            accepted = kind_of(game).rules.accept(state, seat.number, chosen, others)
        except Exception:
            if not turn.number:
                raise
            # A silent seat is better than a turn that cannot be published.
            logger.exception("The bot in seat %s of game %s failed.", seat.number, game.slug)
            continue
        if not saved or saved.dropped or saved.content != accepted.content:
            sent[seat.number] = _send(turn, seat, accepted, saved)


def _send(turn: Turn, seat: Seat, accepted: Accepted, saved: Submission | None) -> Submission:
    return turn.submissions.create(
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
    bot = kind_of(game).tools.bot
    assert bot, "This game has no bots."
    chosen = bot(seat.number, view, dict(reports), others, bot_dice(game.secret, turn.number))
    # One order that the rules refuse would otherwise cost it the whole turn.
    return kind_of(game).rules.salvage(state, seat.number, chosen) if turn.number else chosen
