"""Each function does one harm to a running site, and waits for it to recover. `games` are those it needs."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import psycopg

from gm.models.clock import OUTAGE
from gm.models.turns import MAX_ATTEMPTS
from gm.runtime.heartbeat import SWEEP, WORKER
from tests.faults.tables import STUCK
from tests.servers import PATIENCE


def needs(*sizes):
    def mark(fault):
        fault.games = sizes
        return fault

    return mark


def caught_in(table, point):
    """Lets its deadline pass, and gives the pid of the process that is then held at that point."""
    table.trap(point, "hold")
    table.pass_deadline()
    [pid] = table.caught(1)
    table.untrap(point)
    return pid


def another_game_goes_on(site):
    other = site.table()
    other.pass_deadline()
    other.reaches("review")


# Processes that die.


@needs(2)
def only_the_web_server_is_down(site):
    table = site.table()
    site.stop("web")
    table.set("opened_at", site.moment(-3 * OUTAGE))
    table.pass_deadline()
    # Two sweeps, of which the second began after the deadline.
    for _ in range(2):
        site.sql("UPDATE gm_heartbeat SET at = ? WHERE id = ?", site.moment(-OUTAGE / 3), WORKER)
        fresh = "SELECT 1 FROM gm_heartbeat WHERE at > ? AND id = ?", site.moment(-OUTAGE / 4), WORKER
        site.processes["beat"].wait_until(lambda fresh=fresh: site.sql(*fresh))
    assert table.get("status") == "open"
    site.sql("UPDATE gm_heartbeat SET at = ? WHERE id <> ?", site.moment(-2 * OUTAGE), WORKER)
    site.start("web")
    site.wait_until(
        lambda: site.sql("SELECT 1 FROM gm_act WHERE code = 'outage' AND game_id = ?", table.game)
    )
    assert table.players[0].save()


@needs(2)
def killed_while_resolving(site):
    table = site.table()
    site.restart(site.owner_of(caught_in(table, "resolving")))
    site.await_signs_of_life(SWEEP, WORKER)
    # Nobody can know that it is dead and not slow, so the turn waits for its lease.
    table.reaches("closed")
    table.check()
    table.end_lease()
    table.reaches("review")


@needs(2)
def killed_while_publishing(site):
    table = site.table()
    table.publish_by_itself()
    site.kill(caught_in(table, "publishing"))
    assert (table.get("status"), table.count("gm_report WHERE turn_id = ?", table.turn)) == ("review", 0)
    table.end_lease()
    table.reaches("published")


@needs(2)
def killed_while_the_gm_publishes(site):
    table = site.table()
    table.press("close")
    table.reaches("review")
    table.trap("publishing", "hold")

    def publish():
        with suppress(OSError, HTTPException):
            return table.gm.post(f"{table.page}publish/1/")

    with ThreadPoolExecutor() as thread:
        reply = thread.submit(publish)
        site.kill(*table.caught(1))
    assert reply.result() is None
    table.check()
    table.untrap("publishing")
    table.press("publish/1")
    table.reaches("published")


@needs(2)
def a_slow_worker_comes_back_with_old_orders(site):
    table = site.table()
    slow = caught_in(table, "resolving")
    table.press("reopen")
    assert table.players[0].save()
    table.trap("resolving", "hold")
    table.press("close")
    _slow, second = table.caught(2)
    table.untrap("resolving")
    site.release(slow)
    site.release(second)
    table.reaches("review")


@needs(2)
def a_slow_worker_comes_back_after_its_lease(site):
    table = site.table()
    table.publish_by_itself()
    slow = caught_in(table, "resolving")
    table.end_lease()
    table.reaches("published")
    site.release(slow)


@needs(2)
def the_embedded_worker_stops(site):
    table = site.table()
    table.trap("resolving", "stop")
    table.pass_deadline()
    table.caught(1)
    table.untrap("resolving")
    table.end_lease()
    table.reaches("review")
    assert site.logged("The worker has stopped")


# Games that cannot be resolved.


def gm_has_it_tried_again(site, table):
    table.check_gm_is_told()
    another_game_goes_on(site)
    table.untrap("resolving")
    table.press("retry")
    table.reaches("review")


@needs(2, 2)
def a_turn_always_raises(site):
    table = site.table()
    table.trap("resolving", "raise")
    table.pass_deadline()
    gm_has_it_tried_again(site, table)
    assert len(table.caught()) == MAX_ATTEMPTS


@needs(2, 2)
def a_turn_always_kills_its_worker(site):
    table = site.table()
    table.trap("resolving", "kill")
    table.pass_deadline()
    for tries in range(1, MAX_ATTEMPTS + 1):
        table.caught(tries)
        if site.embedded:
            site.restart("web")
        table.end_lease()
    gm_has_it_tried_again(site, table)
    assert len(table.caught()) == MAX_ATTEMPTS


def hung_on_its_last_try(site, action):
    """Each try costs a time limit, and the faults above show that they are counted."""
    table = site.table()
    table.trap("resolving", action)
    table.pass_deadline()
    table.caught(1)
    table.set("attempts", MAX_ATTEMPTS)
    return table


@needs(2, 2)
def a_turn_always_hangs(site):
    table = hung_on_its_last_try(site, "hang")
    site.wait_until(lambda: not table.get("lease"))
    assert site.logged("SoftTimeLimitExceeded")
    gm_has_it_tried_again(site, table)


@needs(2, 2)
def a_turn_hangs_where_no_signal_reaches_it(site):
    table = hung_on_its_last_try(site, "hold")
    site.wait_until(lambda: site.logged("Hard time limit"))
    table.end_lease()
    gm_has_it_tried_again(site, table)


@needs(2, 2)
def a_game_stays_locked(site):
    table = site.table()
    with psycopg.connect(site.env["DATABASE_URL"]) as holder:
        holder.execute("SELECT 1 FROM gm_game WHERE id = %s FOR UPDATE", [table.game])
        table.pass_deadline()
        site.wait_until(lambda: table.count("pg_locks WHERE NOT granted"))
        another_game_goes_on(site)
    table.reaches("review")


# The queue.


def play_without_workers(site):
    """Pages answer and deadlines hold, and GMs and monitors are told once it has gone on for long."""
    by_hand, by_deadline = tables = site.table(), site.table()
    by_hand.press("close")
    by_deadline.pass_deadline()
    for table in tables:
        table.reaches("closed")
        assert table.players[0].save() is False
        assert STUCK not in table.gm.get(table.page).text
    site.sql("UPDATE gm_heartbeat SET at = ? WHERE id = ?", site.moment(-OUTAGE), WORKER)
    assert (site.health()[0], site.health("?sweep")[0]) == (200, 503)
    by_hand.wait_long()
    by_hand.check_gm_is_told()
    return tables


def go_on_by_themselves(site, tables):
    for table in tables:
        table.reaches("review")
        assert STUCK not in table.gm.get("/notices/").text
    site.wait_until(lambda: site.queue.info("clients")["blocked_clients"] == len(site.workers))


@needs(2, 2)
def redis_is_stopped(site):
    site.stop("redis")
    tables = play_without_workers(site)
    site.start("redis")
    go_on_by_themselves(site, tables)


@needs(2, 2)
def redis_is_frozen(site):
    with site.frozen("redis"):
        tables = play_without_workers(site)
    go_on_by_themselves(site, tables)


@needs(2, 2)
def redis_is_full(site):
    site.queue.config_set("maxmemory", 1)
    tables = play_without_workers(site)
    site.queue.config_set("maxmemory", 0)
    go_on_by_themselves(site, tables)


@needs(2, 2)
def redis_is_flushed_while_the_workers_are_frozen(site):
    with site.frozen(*site.workers):
        # What they had asked for before they froze is still given to them.
        site.wait_until(lambda: not site.queue.info("clients")["blocked_clients"])
        tables = play_without_workers(site)
        site.await_signs_of_life(SWEEP)
        before = site.queue.llen("celery")
        site.await_signs_of_life(SWEEP)
        assert (site.queue.llen("celery"), site.queue.llen("roll-call")) == (before, 1)
        assert before >= len(tables)
        site.queue.flushall()
    go_on_by_themselves(site, tables)


# The database.


@needs(2, 2, 2, 2, 2)
def the_database_crashes_and_restarts(site):
    """Under a turn that is being published. No other process is started again."""
    table, *others = (site.table() for _ in range(5))
    table.publish_by_itself()
    publisher = caught_in(table, "publishing")
    site.database.close()
    site.stop("postgres", signal.SIGQUIT)
    assert site.health() == (503, {"ok": False, "database": False, "sweep_age_s": None})
    player = others[0].players[0]
    assert player.save() is None
    site.wait_until(lambda: site.logged("The sweep failed") and site.logged("could not do its round"))
    site.start("postgres")
    site.connect()
    assert player.save()
    assert (table.get("status"), table.count("gm_report WHERE turn_id = ?", table.turn)) == ("review", 0)
    table.end_lease()
    site.release(publisher)
    table.reaches("published")

    # Every process of the workers is made to take a turn, so each must have connected again.
    held = {caught_in(other, "resolving") for other in (others[:1] if site.embedded else others)}
    for pid in held:
        site.release(pid)
    for other in others:
        other.pass_deadline()
        other.reaches("review")
    site.wait_until(lambda: others[0].letters("ready for your review"))


# The players.


@needs(25, 25)
def fifty_players_save_as_the_deadline_passes(site):
    tables = site.table(25), site.table(25)
    players = [player for table in tables for player in table.players]
    # The deadline is set only once each has saved, so that it falls among their saves on any machine.
    all_in = threading.Barrier(len(players) + 1, timeout=PATIENCE)

    def keep_saving(player):
        first = player.save()
        all_in.wait()
        while last := player.save(by_form=player.seat % 2):
            pass
        return first, last

    with ThreadPoolExecutor(len(players)) as threads:
        answers = threads.map(keep_saving, players)
        all_in.wait()
        site.wait_until(lambda: all(any(each.acknowledged[1:] for each in table.players) for table in tables))
        for table in tables:
            table.pass_deadline(0.2)
        assert set(answers) == {(True, False)}
    for table in tables:
        table.reaches("review")
