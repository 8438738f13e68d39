"""The game whose pages are measured: turn 40, with 60 characters a faction and 500 leads in one dossier."""

from collections import Counter

from benchmarks.games import FACTIONS, Table
from factions import notes
from factions.models import Note
from gm.games.talk import PUBLIC, Talk, thread_key
from gm.turns import publishing, resolving

TURNS, CHARACTERS, LEADS = 40, 60, 500
#: Of each faction, in a turn.
ORDERS = 12
_AT_FIRST = 2 * ORDERS


def play(turns: int = TURNS) -> Table:
    """That turn is open, and all its orders are saved. The first seat has the leads."""
    table, first = Table("long", _AT_FIRST), next(iter(FACTIONS))
    for number in range(1, turns):
        leads = Counter(lead.faction for lead in table.world.leads)
        # A little ahead of an even pace, so that it is never short at the end.
        table.give_orders(ORDERS, [first] if leads[first] < LEADS * min((number + 3) / TURNS, 1) else [])
        _talk(table, number)
        resolving.advance(table.close())
        table.fill_up(min(_AT_FIRST + number, CHARACTERS))
        table.publish()
    table.give_orders(ORDERS)
    seat, world = table.seats[0], table.world
    notes.write(seat, Note.Kind.LABEL, {each.code: "trusted" for each in world.free(first)[:10]})
    notes.hear(seat, [("faction", each.code, "Docks") for each in world.free("Docks")[:10]], "Yard")
    return table


def review(table: Table) -> None:
    """Bring the open turn to a draft, with some words of the GM's, which are checked for secrets."""
    resolving.advance(table.close())
    publishing.write_prose(table.game, table.turn.number, {"all": "It *rains* over the harbour."}, table.gm)


def _talk(table: Table, turn: int) -> None:
    seats = table.seats
    seat = seats[turn % len(seats)]
    talk = Talk(seat.game, seat.user or table.gm, seat)
    for key in (PUBLIC, thread_key([1, seat.number])):
        thread = talk.thread(key)
        assert thread, key
        for line in (
            "We know who robbed the **harbour**.",
            "A truce until the next turn? Answer by tonight.",
        ):
            talk.post(thread, line, form_key=str(turn))
