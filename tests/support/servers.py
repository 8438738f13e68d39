"""Real processes for tests. Each listens on a free loopback port and is stopped by its pid."""

import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any, TypeVar

import pytest
import yaml

from tests.support.paths import ROOT

MANAGE = [sys.executable, str(ROOT / "manage.py")]
# Only a bound on a hang: no test measures time.
PATIENCE = 120
# A developer's own site must never be reached by a test.
_NOT_INHERITED = (
    *("DJANGO_SETTINGS_MODULE", "BASE_URL", "PROXY_COUNT", "DATABASE_URL", "REDIS_URL"),
    *("EMAIL_URL", "EMAIL_FROM", "TELEGRAM_BOT_TOKEN", "TELEGRAM_BOT_NAME", "LOCAL_NETWORK"),
)

T = TypeVar("T")


@dataclass
class Process:
    popen: subprocess.Popen[bytes]
    log: Path
    env: dict[str, str]

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.env['PORT']}"

    def output(self) -> str:
        """All that it has printed so far, errors included."""
        return self.log.read_text(encoding="utf-8", errors="replace")

    def wait_until(self, condition: Callable[[], T]) -> T:
        """Fails, showing the output, if the process ends or hangs before the condition holds."""
        give_up, pause = time.monotonic() + PATIENCE, 0.05
        while True:
            # Asked first, since its last act may be what is waited for.
            ended = self.popen.poll() is not None
            if result := condition():
                return result
            if ended or time.monotonic() > give_up:
                pytest.fail(f"Waited in vain on {self.popen.args}, which printed:\n{self.output()}")
            # Ever longer, since asking may cost the server a page each time.
            time.sleep(pause := min(pause * 1.3, 0.4))

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Returns the exit status."""
        self.popen.send_signal(how)
        try:
            return self.popen.wait(PATIENCE)
        finally:
            self.popen.kill()


def require(program: str) -> str:
    """The program's path; the test is skipped without it."""
    # Debian keeps PostgreSQL's server programs off PATH.
    folders = [os.environ.get("PATH", ""), *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin")))]
    return shutil.which(program, path=os.pathsep.join(folders)) or pytest.skip(f"{program} is not installed")


def command_of(service: str) -> list[str]:
    """As docker-compose.yml gives it, with the program that is installed beside this Python."""
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    program, *arguments = shlex.split(services[service]["command"])
    return [str(Path(sys.executable).with_name(program)), *arguments]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def environment(data_dir: Path | str, **env: object) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    own = {"DATA_DIR": data_dir, "PORT": free_port(), "PYTHONUTF8": 1} | env
    return inherited | {name: str(value) for name, value in own.items()}


def healthy(port: int | str) -> bool:
    connection = HTTPConnection("127.0.0.1", int(port), timeout=2)
    try:
        with suppress(OSError, HTTPException):
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        return False
    finally:
        connection.close()


@contextmanager
def started(
    argv: Sequence[str], env: dict[str, str], stop_with: signal.Signals = signal.SIGTERM, **options: Any
) -> Iterator[Process]:
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "output"
        with log.open("ab") as file:
            popen = subprocess.Popen(
                argv, env=env, stdin=subprocess.DEVNULL, stdout=file, stderr=file, **({"cwd": ROOT} | options)
            )
        process = Process(popen, log, env)
        try:
            yield process
        finally:
            process.stop(stop_with)
            # pytest shows this if the test fails.
            print(f"{argv} printed:\n{process.output()}")


@contextmanager
def running(command: str, data_dir: Path | str, **env: object) -> Iterator[Process]:
    """`manage.py serve` or `demo`, with any options, once it answers /healthz."""
    with started([*MANAGE, *command.split()], environment(data_dir, **env)) as server:
        server.wait_until(lambda: healthy(server.env["PORT"]))
        yield server
