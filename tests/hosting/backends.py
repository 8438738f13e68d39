"""A throwaway PostgreSQL and Redis on loopback."""

import os
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
import redis

from tests.hosting.outside import run
from tests.servers import environment, free_port, require, started

# Characters that would need escaping in a URL.
POSTGRES_PASSWORD = "p@ss/wo:rd#1"


@contextmanager
def postgres() -> Iterator[int]:
    """Yields the port. Its one user is `gm`."""
    initdb, port = Path(require("initdb")).resolve(), free_port()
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
        argv = [str(initdb.with_name("postgres")), *f"-D data -h 127.0.0.1 -p {port} -F -k".split(), ""]
        with started(argv, env, stop_with=signal.SIGINT, **options) as server:
            server.wait_until(lambda: "ready to accept connections" in server.output())
            yield port


def create_database(port: int, name: str) -> None:
    login = {"host": "127.0.0.1", "port": port, "user": "gm", "password": POSTGRES_PASSWORD}
    with psycopg.connect(dbname="postgres", autocommit=True, **login) as connection:
        connection.execute(f"CREATE DATABASE {name}")


@contextmanager
def redis_server(port: int) -> Iterator[redis.Redis]:
    argv = [require("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with (
        tempfile.TemporaryDirectory() as folder,
        started(argv, environment(folder), cwd=folder) as server,
        redis.Redis("127.0.0.1", port) as client,
    ):
        server.wait_until(lambda: "Ready to accept connections" in server.output())
        yield client
