"""The game whose pages are measured: turn 40, with 60 characters a faction and 500 leads in one dossier."""

from collections import Counter

from django.urls import reverse

from factions import notes
from factions.models import Note
from gm.games import lifecycle
from gm.games.talk import PUBLIC, Talk, thread_key
from gm.turns import resolving, rulings
from gm.turns.prose import save_prose
from tests.support.factions.large_game import FACTIONS, LargeGame

TURNS, CHARACTERS, LEADS = 40, 60, 500
#: Of each faction, in a turn.
ORDERS = 12
_AT_FIRST = 2 * ORDERS


def play(turns: int = TURNS) -> LargeGame:
    """That turn is open, and all its orders are saved. The first seat has the leads."""
    # Informers would give away such crowds, and their tips alone would be more than `LEADS`.
    staged, first = LargeGame("long", _AT_FIRST, informers_crowd=None), next(iter(FACTIONS))
    for number in range(1, turns):
        leads = Counter(lead.faction for lead in staged.world.leads)
        # A little ahead of an even pace, so that it is never short at the end.
        staged.give_orders(ORDERS, [first] if leads[first] < LEADS * min((number + 3) / TURNS, 1) else [])
        _talk(staged, number)
        resolving.advance(staged.close())
        staged.fill_up(min(_AT_FIRST + number, CHARACTERS))
        staged.publish()
    staged.give_orders(ORDERS)
    seat, world = staged.seats[0], staged.world
    notes.write(seat, Note.Kind.LABEL, {each.code: "trusted" for each in world.free(first)[:10]})
    notes.hear(seat, [("faction", each.code, "Docks") for each in world.free("Docks")[:10]], "Yard")
    return staged


def review(staged: LargeGame) -> None:
    """Bring the open turn to a draft, with some words of the GM's, which are checked for secrets."""
    resolving.advance(staged.close())
    save_prose(staged.game, staged.turn.number, {"all": "It *rains* over the harbour."}, staged.gm)


def finish(staged: LargeGame) -> str:
    """End the game with the turn in review, and finalise it. Gives the address of its replay."""
    rulings.end(staged.game, staged.turn.number, [], "It has been measured.", staged.gm)
    staged.publish()
    lifecycle.finalise(staged.game, staged.gm)
    return reverse("replay", args=[staged.game.slug])


def _talk(staged: LargeGame, turn: int) -> None:
    seats = staged.seats
    seat = seats[turn % len(seats)]
    talk = Talk(seat.game, seat.user or staged.gm, seat)
    for key in (PUBLIC, thread_key([1, seat.number])):
        thread = talk.thread(key)
        assert thread, key
        for line in (
            "We know who robbed the **harbour**.",
            "A truce until the next turn? Answer by tonight.",
        ):
            talk.post(thread, line, form_key=str(turn))
