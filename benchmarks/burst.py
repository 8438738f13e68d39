"""`burst_s`: many games share one deadline. Alone: `python -m benchmarks.burst [GAMES]`."""

import io
import sys
import tempfile
import time
from contextlib import ExitStack, redirect_stdout
from typing import Any

import psycopg

from tests.support.hosting.backends import create_database, database_url, postgres, redis_server
from tests.support.hosting.outside import run
from tests.support.servers import Process, command_of, environment, free_port, started

GAMES = 1000
WORKERS = 2
PATIENCE = 900


def measure(games: int = GAMES) -> float:
    """Seconds from the first sweep until every game has its draft, on servers of its own."""
    # Each server prints its log as it stops.
    with redirect_stdout(io.StringIO()), ExitStack() as stack:
        port, redis_port = stack.enter_context(postgres(durable=True)), free_port()
        create_database(port, "burst")
        queue = stack.enter_context(redis_server(redis_port))
        folder, url = stack.enter_context(tempfile.TemporaryDirectory()), database_url(port, "burst")
        env = environment(folder, DATABASE_URL=url, REDIS_URL=f"redis://127.0.0.1:{redis_port}/0")
        staged = run([sys.executable, "-m", "benchmarks.crowd", str(games)], env | {"REDIS_URL": ""})
        if staged.returncode:
            raise RuntimeError(staged.stderr)
        workers = [stack.enter_context(started(command_of("worker"), env)) for _ in range(WORKERS)]
        workers[0].wait_until(lambda: sum(each["cmd"] == "brpop" for each in queue.client_list()) >= WORKERS)
        database = stack.enter_context(psycopg.connect(url, autocommit=True))
        # The sweep's first query waits here, so that the clock leaves out beat's start and nothing else.
        with database.transaction():
            database.execute("LOCK gm_heartbeat")
            beat = stack.enter_context(started(command_of("beat"), env))
            beat.wait_until(lambda: _count(database, "pg_locks WHERE NOT granted"))
            start = time.monotonic()
        _wait_for_drafts(database, games, [beat, *workers])
        return time.monotonic() - start


def _wait_for_drafts(database: psycopg.Connection[Any], games: int, servers: list[Process]) -> None:
    give_up = time.monotonic() + PATIENCE
    while _count(database, "gm_turn WHERE status = 'review'") < games:
        if time.monotonic() > give_up or any(server.popen.poll() is not None for server in servers):
            raise RuntimeError("\n".join(["Some games got no draft.", *(each.output() for each in servers)]))
        time.sleep(0.1)


def _count(database: psycopg.Connection[Any], rows: str) -> int:
    [(count,)] = database.execute(f"SELECT count(*) FROM {rows}")
    return int(count)


if __name__ == "__main__":
    print(f"{measure(*map(int, sys.argv[1:])):.1f} s")
