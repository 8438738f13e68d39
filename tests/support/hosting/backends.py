"""A throwaway PostgreSQL and Redis on loopback."""

import os
import shutil
import signal
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from urllib.parse import quote

import psycopg
import redis

from tests.support.hosting.outside import run
from tests.support.servers import Process, environment, free_port, require, started

# Characters that would need escaping in a URL.
POSTGRES_PASSWORD = "p@ss/wo:rd#1"


@contextmanager
def postgres(durable: bool = False) -> Iterator[int]:
    """Yields the port. Its one user is `gm`. Unless it is `durable`, it does not wait for the disk."""
    port = free_port()
    with cluster(port, durable) as start, start():
        yield port


@contextmanager
def cluster(port: int, durable: bool = False) -> Iterator[Callable[[], AbstractContextManager[Process]]]:
    """PostgreSQL's files. Yields a way to run a server on them, any number of times."""
    initdb = Path(require("initdb")).resolve()
    with tempfile.TemporaryDirectory() as folder:
        env, options = environment(folder), {"cwd": folder}
        # PostgreSQL refuses to run as root.
        if os.geteuid() == 0:
            options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        Path(folder, "password").write_text(POSTGRES_PASSWORD)
        flags = "-D data -U gm --pwfile=password --auth=scram-sha-256 -E UTF8 --no-locale --no-sync"
        made = run([str(initdb), *flags.split()], env, **options)
        assert made.returncode == 0, made.stderr
        flags = f"-D data -h 127.0.0.1 -p {port} -c fsync={durable} -k"

        @contextmanager
        def start() -> Iterator[Process]:
            argv = [str(initdb.with_name("postgres")), *flags.split(), ""]
            with started(argv, env, stop_with=signal.SIGINT, **options) as server:
                server.wait_until(lambda: "ready to accept connections" in server.output())
                yield server

        yield start


def database_url(port: int, name: str) -> str:
    return f"postgres://gm:{quote(POSTGRES_PASSWORD, safe='')}@127.0.0.1:{port}/{name}"


def create_database(port: int, name: str) -> None:
    with psycopg.connect(database_url(port, "postgres"), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")


@contextmanager
def redis_process(port: int) -> Iterator[Process]:
    argv = [require("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with tempfile.TemporaryDirectory() as folder, started(argv, environment(folder), cwd=folder) as server:
        server.wait_until(lambda: "Ready to accept connections" in server.output())
        yield server


@contextmanager
def redis_server(port: int) -> Iterator[redis.Redis]:
    with redis_process(port), redis.Redis("127.0.0.1", port) as client:
        yield client
