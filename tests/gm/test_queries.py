"""How many queries the busiest paths take. Their times are for `make bench`."""

from contextlib import contextmanager

from django.db import connection

from benchmarks.games import FACTIONS, Table
from gm.turns import resolving
from tests.gm.pages import Browser
from tests.sampling import WIDE

TURNS = 100 if WIDE else 8
#: The most that each takes, on any turn.
PLAYERS_PAGES = {"": 13, "orders/": 15, "orders/find_name/": 12, "dossier/": 11, "dossier/board/": 10}
GMS_PAGES = {"/death-note/{slug}/gm/": 18, "/games/{slug}/turns/{turn}/": 13, "/games/{slug}/log/": 8}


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


def queries_of_a_turn(table, orders):
    table.give_orders(orders)
    turn = table.close()
    with counted() as made:
        resolving.advance(turn)
    assert table.game.turns.get(pk=turn).reports.count() >= len(FACTIONS)
    # A table of the world is written only if the turn has changed it.
    world = [sql for sql in made if sql.startswith(('INSERT INTO "factions_', 'DELETE FROM "factions_'))]
    assert len(world) == len(set(world)) and len(made) <= 40
    return len(made) - len(world)


def queries_of_pages(table):
    seat, game = table.seats[0], table.game
    player, gm = Browser(seat.user), Browser(table.gm)
    asked = {page: (player, seat.get_absolute_url() + page) for page in PLAYERS_PAGES}
    asked |= {page: (gm, page.format(slug=game.slug, turn=game.turns_published - 1)) for page in GMS_PAGES}
    counts = {}
    for page, (reader, address) in asked.items():
        with counted() as made:
            assert reader.client.get(address).status_code == 200
        counts[page] = len(made)
    return counts


def test_neither_more_orders_nor_a_longer_game_take_more_queries(db):
    small, large = Table("small", 12), Table("large", 120)
    for table in (small, large):
        table.run_itself()
    counts = [queries_of_a_turn(large, 60)]
    for _turn in range(TURNS):
        counts.append(queries_of_a_turn(small, 6 if len(counts) < 8 else 1))
    assert set(counts) == {31}
    for table in (small, large):
        over = {
            page: count
            for page, count in queries_of_pages(table).items()
            if count > (PLAYERS_PAGES | GMS_PAGES)[page]
        }
        assert over == {}


def test_the_queries_of_saving_an_order(playing):
    form, analyst = playing.form("find_name"), playing.codes("analyst")
    with counted() as made:
        assert (
            playing.player.client.post(
                form.action, form.values | {"by": analyst, "target": "Owl"}
            ).status_code
            == 302
        )
    assert len(made) == 19
