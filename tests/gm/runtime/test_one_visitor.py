"""Neither a crowd of browsers nor one large request stops the site, and a full disk says what it is."""

import socket
import sqlite3
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from django.db import OperationalError, connection

from gm.contract.limits import MAX_BODY
from gm.games.talk import Talk
from gm.runtime import disk
from gm.runtime.server import CONNECTIONS
from tests.support.hosting.outside import Visitor
from tests.support.hosting.sites import empty_site
from tests.support.servers import PATIENCE, running

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running("serve", empty_site(tmp_path_factory.mktemp("crowded"))) as server:
        yield server


def test_idle_connections_make_room_for_the_next_browser(server):
    with ExitStack() as stack:
        browsers = []
        for _ in range(CONNECTIONS + 60):
            # Less than the two minutes after which an idle connection would end by itself.
            browser = HTTPConnection("127.0.0.1", int(server.env["PORT"]), timeout=PATIENCE / 2)
            browsers.append(stack.enter_context(closing(browser)))
            browser.request("GET", "/static/gm/icon.svg")
            assert browser.getresponse().read()
        assert Visitor(server).get("/sign-in/").status == 200
        assert browsers[0].sock.recv(1) == b""


def test_a_huge_body_is_refused_before_any_of_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", int(server.env["PORT"])), PATIENCE) as visitor:
        visitor.sendall(b"POST /sign-in/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 300000000\r\n\r\n")
        assert visitor.recv(100).split()[1] == b"413"


@pytest.mark.parametrize(("who", "size"), [("anonymous", MAX_BODY + 1), ("gm", 300_000_000)])
def test_under_any_server_an_upload_past_its_senders_limit_is_not_read(cast, who, size):
    claimed = {"CONTENT_TYPE": "multipart/form-data; boundary=x", "CONTENT_LENGTH": str(size)}
    # The test client fails at any read past the one byte that is really there.
    reply = getattr(cast, who).client.generic("POST", "/import/", b"x", **claimed)
    assert (reply.status_code, b"It is larger than" in reply.content) == (413, True)


def write_past_the_end(*args, **kwargs):
    """With the error that SQLite itself gives on a full disk."""
    with connection.wrap_database_errors, closing(sqlite3.connect(":memory:")) as small:
        small.execute("PRAGMA max_page_count=1")
        small.execute("CREATE TABLE more (text)")


def test_a_full_disk_is_named_keeps_the_text_and_fails_the_health_check(playing, monkeypatch):
    monkeypatch.setattr(disk, "_failed_at", float("-inf"))
    assert not disk.note(OperationalError("database is locked"))
    assert playing.anonymous.get("/healthz").status == 200
    monkeypatch.setattr(Talk, "post", write_past_the_end)
    playing.player.client.raise_request_exception = False
    page = playing.player.get(playing.talk("all")).form().send(text="A long plan")
    assert (page.status, page.texts("h1")) == (507, ["The site's disk is full"])
    assert page.texts("textarea") == ["A long plan"]
    health = playing.anonymous.client.get("/healthz")
    assert (health.status_code, health.json()["disk_full"]) == (503, True)
