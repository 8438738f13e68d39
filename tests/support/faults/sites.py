"""A whole site of real processes, which a test can stop, freeze, kill and look into."""

import json
import os
import signal
import sqlite3
import sys
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psycopg
import redis

from gm.models.clock import OUTAGE
from tests.support.faults.games import StagedGame
from tests.support.hosting.backends import cluster, create_database, database_url, redis_process
from tests.support.hosting.outside import Visitor, run
from tests.support.mail_servers import mail_server
from tests.support.paths import ROOT
from tests.support.servers import MANAGE, PATIENCE, command_of, environment, free_port, healthy, started

COMPOSE = {name: command_of(name) for name in ("web", "worker", "beat", "courier")}
COMPOSE["second worker"] = COMPOSE["worker"]
EMBEDDED = {"web": [*MANAGE, "serve"]}


class Site:
    def __init__(self, folder, commands, hard_limit):
        self.folder, self.commands = folder, commands
        self.embedded = commands == EMBEDDED
        self.workers = ["web"] if self.embedded else ["worker", "second worker"]
        self.traps = folder / "traps"
        self.traps.mkdir()
        paths = os.pathsep.join(map(str, (Path(__file__).with_name("rigging"), ROOT)))
        self.env = environment(folder, PYTHONPATH=paths, HARD_LIMIT=hard_limit)
        self.env["GUNICORN_CMD_ARGS"] = f"--bind 127.0.0.1:{self.env['PORT']}"
        self.url = f"http://127.0.0.1:{self.env['PORT']}"
        #: By name: a way to start each backend, and each running process with what ends it.
        self.backends, self.processes, self._endings = {}, {}, {}
        self.unused, self.games = [], []
        self.queue = self.database = self.mail = None

    def start(self, name):
        self._endings[name] = ExitStack()
        server = self.backends[name]() if name in self.backends else self._run(name)
        self.processes[name] = self._endings[name].enter_context(server)

    def _run(self, name):
        # In a group of its own, so that a signal can reach its children too.
        return started(self.commands[name], self.env, start_new_session=True)

    def stop(self, name, how=signal.SIGKILL):
        with suppress(ProcessLookupError):
            self.signal(name, how)
        self.processes.pop(name).popen.wait(PATIENCE)
        self._endings.pop(name).close()

    def restart(self, name):
        self.stop(name)
        self.start(name)
        self.wait_until(lambda: healthy(self.env["PORT"]))

    def signal(self, name, how):
        if name in self.backends:
            self.processes[name].popen.send_signal(how)
        else:
            os.killpg(self.processes[name].popen.pid, how)

    @contextmanager
    def frozen(self, *names):
        for name in names:
            self.signal(name, signal.SIGSTOP)
        try:
            yield
        finally:
            for name in names:
                self.signal(name, signal.SIGCONT)

    def owner_of(self, pid):
        [name] = (name for name in self.commands if self.processes[name].popen.pid == os.getpgid(pid))
        return name

    def kill(self, pid):
        """That process alone. Only if it was a whole service is it started again, as by a supervisor."""
        name = self.owner_of(pid)
        if pid == self.processes[name].popen.pid:
            self.restart(name)
        else:
            os.kill(pid, signal.SIGKILL)

    def wait_until(self, condition):
        return self.processes["web"].wait_until(condition)

    def logged(self, text):
        return any(text in self.processes[name].output() for name in self.commands)

    def sql(self, query, *values):
        if self.database:
            cursor = self.database.execute(query.replace("?", "%s"), values)
            return cursor.fetchall() if cursor.description else []
        with closing(sqlite3.connect(self.folder / "db.sqlite3", PATIENCE, isolation_level=None)) as database:
            return database.execute(query, values).fetchall()

    def connect(self):
        self.database = psycopg.connect(self.env["DATABASE_URL"], autocommit=True, options="-c TimeZone=UTC")

    def moment(self, from_now=timedelta()):
        """In the form in which either database takes it."""
        return f"{datetime.now(UTC) + from_now:%Y-%m-%d %H:%M:%S.%f}"

    def await_signs_of_life(self, *whose):
        """Each stamp is made old enough to be written again, and not so old as to tell an outage."""
        for who in whose:
            self.sql("UPDATE gm_heartbeat SET at = ? WHERE id = ?", self.moment(-OUTAGE / 3), who)
        for who in whose:
            fresh = "SELECT 1 FROM gm_heartbeat WHERE at > ? AND id = ?", self.moment(-OUTAGE / 4), who
            self.wait_until(lambda fresh=fresh: self.sql(*fresh))

    def health(self, query=""):
        reply = Visitor(self).get(f"/healthz{query}")
        return reply.status, json.loads(reply.text)

    def release(self, pid):
        """From a trap that holds it. Returns once its task is over."""
        (self.traps / f"holding-{pid}").unlink()
        self.wait_until(lambda: not (self.traps / f"busy-{pid}").exists())

    def staged(self, seats=2):
        """A game that no fault has touched. In a small one, everybody has saved orders."""
        made = next(each for each in self.unused if len(each["players"]) == seats)
        self.unused.remove(made)
        self.games.append(staged := StagedGame(self, made))
        if seats == 2:
            assert all(player.save() for player in staged.players)
        return staged


@contextmanager
def running_site(folder, commands, sizes, backends, hard_limit=PATIENCE):
    """With games of those sizes. Without `backends`, it is on SQLite and a queue in memory."""
    site = Site(folder, commands, hard_limit)
    with ExitStack() as stack:
        site.mail = stack.enter_context(mail_server())
        site.env |= {"EMAIL_URL": f"smtp://127.0.0.1:{site.mail.port}", "EMAIL_FROM": "site@mail.test"}
        # PostgreSQL's files are made on the inner stack, and so outlast every process.
        files = stack.enter_context(ExitStack())
        stack.callback(_stop_all, site)
        if backends:
            _start_backends(site, files)
        staging = [sys.executable, "-m", "tests.support.faults.staging", *map(str, sizes)]
        made = run(staging, site.env | {"REDIS_URL": ""})
        assert made.returncode == 0, made.stderr
        site.unused = json.loads(made.stdout)
        for name in commands:
            site.start(name)
        site.wait_until(lambda: healthy(site.env["PORT"]) and site.health()[1]["sweep_age_s"] is not None)
        yield site


def _start_backends(site, stack):
    port = free_port()
    site.backends["postgres"] = stack.enter_context(cluster(port))
    site.start("postgres")
    create_database(port, "gm")
    site.env["DATABASE_URL"] = database_url(port, "gm")
    site.connect()
    redis_port = free_port()
    site.backends["redis"] = lambda: redis_process(redis_port)
    site.start("redis")
    site.env["REDIS_URL"] = f"redis://127.0.0.1:{redis_port}/0"
    site.queue = stack.enter_context(redis.Redis("127.0.0.1", redis_port))


def _stop_all(site):
    if site.database:
        site.database.close()
    for name in sorted(site.processes, key=lambda name: name in site.backends):
        site.stop(name, signal.SIGINT if name == "postgres" else signal.SIGKILL)
