"""Live games, brought to the moments at which tests tick and tap."""

from gm.models import Submission
from mafia.rules.roles import BAZPORS
from tests.support.mafia.moderator import Moderator

STALE = "That page was out of date, so nothing was changed."


def standing(gm):
    """All but the log."""
    game = gm.game
    sent = Submission.objects.filter(turn__game=game).order_by("turn", "seat", "revision")
    turns = game.turns.values_list("number", "status", "salts", "closed_at", "rulings", "drafts")
    seats = game.seats.values_list("title", "out", "won")
    return game.status, gm.state, list(turns), list(seats), list(sent.values_list("pk", "content"))


SEVEN = [1, 3, 4, 5, 6, 7, 8]


def at_the_vote():
    return Moderator().until("speeches-1-1").pick(2).next().pick(3).until("vote-1")


def at_the_best_move():
    return Moderator(first_day="no_vote").until("night-1.mafia").pick(1).until("night-1.dawn").next()


def at_night(screen):
    return Moderator(BAZPORS).until("night-1").follow(f"night-1.{screen}")
