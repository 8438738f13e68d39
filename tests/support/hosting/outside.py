"""What a test does to a site from outside its process: visit it, run a command, stage a game."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

from tests.support.paths import ROOT
from tests.support.servers import MANAGE, PATIENCE, Process

PASSWORD = "seven red apples"


@dataclass
class Reply:
    status: int
    headers: HTTPMessage
    text: str


@dataclass
class Visitor:
    """Keeps cookies and follows no redirect. Whatever host a link names, he asks his own server."""

    server: Process
    headers: dict[str, str] = field(default_factory=dict)
    cookies: SimpleCookie = field(default_factory=SimpleCookie)

    def get(self, link: str) -> Reply:
        return self._ask("GET", link, None, {})

    def head(self, link: str) -> Reply:
        return self._ask("HEAD", link, None, {})

    def post(self, link: str, **fields: str) -> Reply:
        if "csrftoken" not in self.cookies:
            self.get("/sign-in/")
        body = urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"].value, **fields})
        return self._ask("POST", link, body, {"Content-Type": "application/x-www-form-urlencoded"})

    def put(self, link: str, body: object) -> Reply:
        headers = {"Content-Type": "application/json", "X-CSRFToken": self.cookies["csrftoken"].value}
        return self._ask("PUT", link, json.dumps(body), headers)

    def sign_in(self, name: str, password: str = PASSWORD) -> int:
        return self.post("/sign-in/", username=name, password=password).status

    def connect(self) -> HTTPConnection:
        return HTTPConnection(urlsplit(self.server.url).netloc, timeout=PATIENCE)

    def _ask(self, method: str, link: str, body: str | None, headers: dict[str, str]) -> Reply:
        cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in self.cookies.items())
        connection = self.connect()
        try:
            path = urlsplit(link)._replace(scheme="", netloc="", fragment="").geturl()
            connection.request(method, path, body, self.headers | headers | {"Cookie": cookie})
            response = connection.getresponse()
            for line in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(line)
            return Reply(response.status, response.headers, response.read().decode())
        finally:
            connection.close()


def links(output: str, route: str) -> list[str]:
    return re.findall(rf"https?://\S+/{route}/\S+", output)


def run(argv: list[str], env: dict[str, str], **options) -> subprocess.CompletedProcess[str]:
    options = {"cwd": ROOT} | options
    return subprocess.run(argv, env=env, capture_output=True, encoding="utf-8", timeout=PATIENCE, **options)


def manage(env: dict[str, str], *args: str, **options) -> subprocess.CompletedProcess[str]:
    return run([*MANAGE, *args], env, **options)


def stage(env: dict[str, str], state: str) -> str:
    """Make a game whose first turn is open, overdue or closed, and return that turn's path.

    One that is "by-message" has only empty seats, and its own path is returned.
    """
    done = run([sys.executable, "-m", "tests.support.hosting.staging", state], env | {"REDIS_URL": ""})
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def signed_in_gm(server: Process) -> Visitor:
    gm = Visitor(server)
    assert gm.sign_in("Ryuk") == 302
    return gm


def offers_to_publish(gm: Visitor, turn: str) -> bool:
    return f"{turn}publish/1/" in gm.get(turn).text


SCENARIO = """
[factions.Docks]
kind = "mafia"
characters = { Anvil = "bandit" }
orders = [{ do = "rob", by = ["Anvil"], victim = "Cashier" }]
"""
