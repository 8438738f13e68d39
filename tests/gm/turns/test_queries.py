"""How many queries the busiest paths take. Their times are for `make bench`."""

from contextlib import contextmanager

import pytest
from django.db import connection

from gm.turns import resolving
from tests.support.client import Browser
from tests.support.factions.large_game import FACTIONS, LargeGame

TURNS = 8
#: The most that each takes, on any turn and with nothing cached. One of them is for the factions' colours.
PLAYERS_PAGES = {"": 17, "orders/": 16, "orders/find_name/": 13, "dossier/": 12, "dossier/board/": 11}
GMS_PAGES = {"/death-note/{slug}/gm/": 18, "/games/{slug}/turns/{turn}/": 14, "/games/{slug}/log/": 8}


@contextmanager
def counted():
    """SQLite splits a long insert into batches, which count as one."""
    made = []

    def note(execute, sql, *rest):
        start = sql.partition(" VALUES ")[0]
        if not (sql.startswith("INSERT") and made[-1:] == [start]):
            made.append(start)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield made


def queries_of_a_turn(staged, orders):
    staged.give_orders(orders)
    turn = staged.close()
    with counted() as made:
        resolving.advance(turn)
    assert staged.game.turns.get(pk=turn).reports.count() >= len(FACTIONS)
    # A table of the world is written only if the turn has changed it.
    world = [sql for sql in made if sql.startswith(('INSERT INTO "factions_', 'DELETE FROM "factions_'))]
    assert len(world) == len(set(world)) and len(made) <= 40
    return len(made) - len(world)


def queries_of_pages(staged):
    seat, game = staged.seats[0], staged.game
    player, gm = Browser(seat.user), Browser(staged.gm)
    asked = {page: (player, seat.get_absolute_url() + page) for page in PLAYERS_PAGES}
    asked |= {page: (gm, page.format(slug=game.slug, turn=game.turns_published - 1)) for page in GMS_PAGES}
    counts = {}
    for page, (reader, address) in asked.items():
        with counted() as made:
            assert reader.client.get(address).status_code == 200
        counts[page] = len(made)
    return counts


def test_neither_more_orders_nor_a_longer_game_take_more_queries(db):
    small, large = LargeGame("small", 12), LargeGame("large", 120)
    for staged in (small, large):
        staged.run_itself()
    counts = [queries_of_a_turn(large, 60)]
    for _turn in range(TURNS):
        counts.append(queries_of_a_turn(small, 6))
    assert set(counts) == {25}
    for staged in (small, large):
        over = {
            page: count
            for page, count in queries_of_pages(staged).items()
            if count > (PLAYERS_PAGES | GMS_PAGES)[page]
        }
        assert over == {}


# A typed target is compared with the dossier, which takes the seat's hearsay, notes and reports.
@pytest.mark.parametrize(
    ("do", "typed", "queries"), [("gather", {}, 17), ("find_name", {"target": "Qwzx"}, 20)]
)
def test_the_queries_of_saving_an_order(playing, do, typed, queries):
    form, analyst = playing.form(do), playing.codes("analyst")
    with counted() as made:
        response = playing.player.client.post(form.action, form.values | {"by": analyst} | typed)
    assert (response.status_code, len(made)) == (302, queries)
