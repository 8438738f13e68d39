"""When `serve` opens the browser, and where."""

import os
import sys
import threading
import webbrowser
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from gm.runtime import browser, server
from tests.support import cast


@pytest.fixture
def opened(db, monkeypatch, settings):
    """Starts `serve` up to where it would answer, on a desktop, and gives what the browser was shown."""
    settings.PORT, settings.BASE_URL = 8123, "https://games.test"
    shown = []
    monkeypatch.setenv("DISPLAY", ":77")
    monkeypatch.setattr(webbrowser, "open", shown.append)
    for step in ("listen", "migrate", "run"):
        monkeypatch.setattr(server, step, lambda *_given: None)

    def start(*options, terminal=True):
        before, ends = set(threading.enumerate()), os.openpty() if terminal else os.pipe()
        with os.fdopen(ends[0]) as keys, os.fdopen(ends[1], "w") as screen, monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", keys)
            patch.setattr(sys, "stdout", screen)
            call_command("serve", *options, stdout=StringIO(), stderr=StringIO())
        for thread in set(threading.enumerate()) - before:
            thread.join()
        return shown

    return start


def test_a_first_start_from_a_terminal_opens_the_first_gms_link_on_loopback(opened, client):
    [address] = opened()
    assert address.startswith("http://127.0.0.1:8123/set-up/")
    assert client.get(address).status_code == 200


def test_a_later_start_opens_the_site_only_if_asked(opened):
    cast.account("Ryuk")
    assert opened() == []
    assert opened("--browser", terminal=False) == ["http://127.0.0.1:8123/"]


def test_nothing_opens_for_a_service_or_for_one_who_declines(opened):
    assert opened(terminal=False) == opened("--no-browser") == []


def test_nothing_opens_in_a_terminal_with_no_desktop(opened, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert opened() == []


def test_a_site_that_is_not_on_loopback_is_opened_at_its_own_address(settings):
    settings.BASE_URL = "http://192.0.2.7:8000"
    assert browser.address(None, "192.0.2.7") == "http://192.0.2.7:8000/"


def test_another_program_on_the_port_is_not_taken_for_the_site(settings):
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as other:
        settings.PORT = other.server_port
        threading.Thread(target=other.handle_request, daemon=True).start()
        with pytest.raises(CommandError, match=f"not running on port {other.server_port}"):
            call_command("open")
