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
from tests.support.faults.games import STUCK
from tests.support.servers import PATIENCE


def needs(*sizes):
    def mark(fault):
        fault.games = sizes
        return fault

    return mark


def caught_in(staged, point):
    """Lets its deadline pass, and gives the pid of the process that is then held at that point."""
    staged.trap(point, "hold")
    staged.pass_deadline()
    [pid] = staged.caught(1)
    staged.untrap(point)
    return pid


def another_game_goes_on(site):
    other = site.staged()
    other.pass_deadline()
    other.reaches("review")


# Processes that die.


@needs(2)
def only_the_web_server_is_down(site):
    staged = site.staged()
    site.stop("web")
    staged.set("opened_at", site.moment(-3 * OUTAGE))
    staged.pass_deadline()
    # Two sweeps, of which the second began after the deadline.
    for _ in range(2):
        site.sql("UPDATE gm_heartbeat SET at = ? WHERE id = ?", site.moment(-OUTAGE / 3), WORKER)
        fresh = "SELECT 1 FROM gm_heartbeat WHERE at > ? AND id = ?", site.moment(-OUTAGE / 4), WORKER
        site.processes["beat"].wait_until(lambda fresh=fresh: site.sql(*fresh))
    assert staged.get("status") == "open"
    site.sql("UPDATE gm_heartbeat SET at = ? WHERE id <> ?", site.moment(-2 * OUTAGE), WORKER)
    site.start("web")
    site.wait_until(
        lambda: site.sql("SELECT 1 FROM gm_act WHERE code = 'outage' AND game_id = ?", staged.game)
    )
    assert staged.players[0].save()


@needs(2)
def killed_while_resolving(site):
    staged = site.staged()
    site.restart(site.owner_of(caught_in(staged, "resolving")))
    site.await_signs_of_life(SWEEP, WORKER)
    # Nobody can know that it is dead and not slow, so the turn waits for its lease.
    staged.reaches("closed")
    staged.check()
    staged.end_lease()
    staged.reaches("review")


@needs(2)
def killed_while_publishing(site):
    staged = site.staged()
    staged.publish_by_itself()
    site.kill(caught_in(staged, "publishing"))
    assert (staged.get("status"), staged.count("gm_report WHERE turn_id = ?", staged.turn)) == ("review", 0)
    staged.end_lease()
    staged.reaches("published")


@needs(2)
def killed_while_the_gm_publishes(site):
    staged = site.staged()
    staged.press("close")
    staged.reaches("review")
    staged.trap("publishing", "hold")

    def publish():
        with suppress(OSError, HTTPException):
            return staged.gm.post(f"{staged.page}publish/1/")

    with ThreadPoolExecutor() as thread:
        reply = thread.submit(publish)
        site.kill(*staged.caught(1))
    assert reply.result() is None
    staged.check()
    staged.untrap("publishing")
    staged.press("publish/1")
    staged.reaches("published")


@needs(2)
def a_slow_worker_comes_back_with_old_orders(site):
    staged = site.staged()
    slow = caught_in(staged, "resolving")
    staged.press("reopen")
    assert staged.players[0].save()
    staged.trap("resolving", "hold")
    staged.press("close")
    _slow, second = staged.caught(2)
    staged.untrap("resolving")
    site.release(slow)
    site.release(second)
    staged.reaches("review")


@needs(2)
def a_slow_worker_comes_back_after_its_lease(site):
    staged = site.staged()
    staged.publish_by_itself()
    slow = caught_in(staged, "resolving")
    staged.end_lease()
    staged.reaches("published")
    site.release(slow)


@needs(2)
def the_embedded_worker_stops(site):
    staged = site.staged()
    staged.trap("resolving", "stop")
    staged.pass_deadline()
    staged.caught(1)
    staged.untrap("resolving")
    staged.end_lease()
    staged.reaches("review")
    assert site.logged("The worker has stopped")


# Games that cannot be resolved.


def gm_has_it_tried_again(site, staged):
    staged.check_gm_is_told()
    another_game_goes_on(site)
    staged.untrap("resolving")
    staged.press("retry")
    staged.reaches("review")


@needs(2, 2)
def a_turn_always_raises(site):
    staged = site.staged()
    staged.trap("resolving", "raise")
    staged.pass_deadline()
    gm_has_it_tried_again(site, staged)
    assert len(staged.caught()) == MAX_ATTEMPTS


@needs(2, 2)
def a_turn_always_kills_its_worker(site):
    staged = site.staged()
    staged.trap("resolving", "kill")
    staged.pass_deadline()
    for tries in range(1, MAX_ATTEMPTS + 1):
        staged.caught(tries)
        if site.embedded:
            site.restart("web")
        staged.end_lease()
    gm_has_it_tried_again(site, staged)
    assert len(staged.caught()) == MAX_ATTEMPTS


def hung_on_its_last_try(site, action):
    """Each try costs a time limit, and the faults above show that they are counted."""
    staged = site.staged()
    staged.trap("resolving", action)
    staged.pass_deadline()
    staged.caught(1)
    staged.set("attempts", MAX_ATTEMPTS)
    return staged


@needs(2, 2)
def a_turn_always_hangs(site):
    staged = hung_on_its_last_try(site, "hang")
    site.wait_until(lambda: not staged.get("lease"))
    assert site.logged("SoftTimeLimitExceeded")
    gm_has_it_tried_again(site, staged)


@needs(2, 2)
def a_turn_hangs_where_no_signal_reaches_it(site):
    staged = hung_on_its_last_try(site, "hold")
    site.wait_until(lambda: site.logged("Hard time limit"))
    staged.end_lease()
    gm_has_it_tried_again(site, staged)


@needs(2, 2)
def a_game_stays_locked(site):
    staged = site.staged()
    with psycopg.connect(site.env["DATABASE_URL"]) as holder:
        holder.execute("SELECT 1 FROM gm_game WHERE id = %s FOR UPDATE", [staged.game])
        staged.pass_deadline()
        site.wait_until(lambda: staged.count("pg_locks WHERE NOT granted"))
        another_game_goes_on(site)
    staged.reaches("review")


# The queue.


def play_without_workers(site):
    """Pages answer and deadlines hold, and GMs and monitors are told once it has gone on for long."""
    by_hand, by_deadline = games = site.staged(), site.staged()
    by_hand.press("close")
    by_deadline.pass_deadline()
    for staged in games:
        staged.reaches("closed")
        assert staged.players[0].save() is False
        assert STUCK not in staged.gm.get(staged.page).text
    site.sql("UPDATE gm_heartbeat SET at = ? WHERE id = ?", site.moment(-OUTAGE), WORKER)
    assert (site.health()[0], site.health("?sweep")[0]) == (200, 503)
    by_hand.wait_long()
    by_hand.check_gm_is_told()
    return games


def go_on_by_themselves(site, games):
    for staged in games:
        staged.reaches("review")
        assert STUCK not in staged.gm.get("/notices/").text
    site.wait_until(lambda: site.queue.info("clients")["blocked_clients"] == len(site.workers))


@needs(2, 2)
def redis_is_stopped(site):
    site.stop("redis")
    games = play_without_workers(site)
    site.start("redis")
    go_on_by_themselves(site, games)


@needs(2, 2)
def redis_is_frozen(site):
    with site.frozen("redis"):
        games = play_without_workers(site)
    go_on_by_themselves(site, games)


@needs(2, 2)
def redis_is_full(site):
    site.queue.config_set("maxmemory", 1)
    games = play_without_workers(site)
    site.queue.config_set("maxmemory", 0)
    go_on_by_themselves(site, games)


@needs(2, 2)
def redis_is_flushed_while_the_workers_are_frozen(site):
    with site.frozen(*site.workers):
        # What they had asked for before they froze is still given to them.
        site.wait_until(lambda: not site.queue.info("clients")["blocked_clients"])
        games = play_without_workers(site)
        site.await_signs_of_life(SWEEP)
        before = site.queue.llen("celery")
        site.await_signs_of_life(SWEEP)
        assert (site.queue.llen("celery"), site.queue.llen("roll-call")) == (before, 1)
        assert before >= len(games)
        site.queue.flushall()
    go_on_by_themselves(site, games)


# The database.


@needs(2, 2, 2, 2, 2)
def the_database_crashes_and_restarts(site):
    """Under a turn that is being published. No other process is started again."""
    staged, *others = (site.staged() for _ in range(5))
    staged.publish_by_itself()
    publisher = caught_in(staged, "publishing")
    site.database.close()
    site.stop("postgres", signal.SIGQUIT)
    assert site.health() == (503, {"ok": False, "database": False, "sweep_age_s": None})
    player = others[0].players[0]
    assert player.save() is None
    site.wait_until(lambda: site.logged("The sweep failed") and site.logged("could not do its round"))
    site.start("postgres")
    site.connect()
    assert player.save()
    assert (staged.get("status"), staged.count("gm_report WHERE turn_id = ?", staged.turn)) == ("review", 0)
    staged.end_lease()
    site.release(publisher)
    staged.reaches("published")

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
    games = site.staged(25), site.staged(25)
    players = [player for staged in games for player in staged.players]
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
        site.wait_until(
            lambda: all(any(each.acknowledged[1:] for each in staged.players) for staged in games)
        )
        for staged in games:
            staged.pass_deadline(0.2)
        assert set(answers) == {(True, False)}
    for staged in games:
        staged.reaches("review")
