"""A real `serve` whose settings change under it. Its Wi-Fi is a second loopback address."""

import sys
from http.client import HTTPConnection

import pytest

from tests.support.hosting.outside import PASSWORD, Visitor, links
from tests.support.hosting.sites import empty_site
from tests.support.servers import MANAGE, environment, healthy, started

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a second loopback address"),
]

SERVE = """
from django.conf import settings
from django.core.management import call_command
from gm.settings import live, network

network.adapters = lambda: {"Wi-Fi": (settings.DATA_DIR / "wifi").read_text() or "127.0.0.2"}
live._SECONDS = 0
call_command("serve", *OPTIONS)
"""


def status_at(address, port):
    connection = HTTPConnection(address, int(port), timeout=10)
    try:
        connection.request("GET", "/sign-in/")
        return connection.getresponse().status
    except OSError:
        return None
    finally:
        connection.close()


def test_the_switch_a_new_address_and_https_need_no_restart(tmp_path):
    env, wifi = environment(empty_site(tmp_path)), tmp_path / "wifi"
    port = env["PORT"]
    wifi.touch()
    with started([*MANAGE, "shell", "-c", f"OPTIONS = []{SERVE}"], env) as server:
        server.wait_until(lambda: healthy(port))
        owner = Visitor(server)
        owner.post(links(server.output(), "set-up")[0], username="Ryuk", password=PASSWORD)
        assert status_at("127.0.0.2", port) is None

        owner.post("/site/", part="network", on="on")
        server.wait_until(lambda: status_at("127.0.0.2", port) == 200)
        wifi.write_text("127.0.0.3")
        server.wait_until(lambda: status_at("127.0.0.3", port) == 200)
        assert status_at("127.0.0.2", port) is None
        owner.post("/site/", part="address", address=f"http://127.0.0.3:{port}")
        assert "The site answers at this address" in owner.get("/site/").text
        owner.post("/site/", part="network")
        server.wait_until(lambda: status_at("127.0.0.3", port) is None)

        (tmp_path / "settings.txt").write_text("BASE_URL = https://games.test")
        proxied = Visitor(server, {"Host": "games.test", "Origin": "https://games.test"})
        at_home = Visitor(server)
        assert [each.sign_in("Ryuk") for each in (proxied, at_home)] == [302, 302]
        assert [bool(each.cookies["sessionid"]["secure"]) for each in (proxied, at_home)] == [True, False]
        assert "Traceback" not in server.output()


def test_the_options_of_serve_win_over_the_file(tmp_path):
    env = environment(empty_site(tmp_path))
    (tmp_path / "wifi").touch()
    (tmp_path / "settings.txt").write_text("BASE_URL = http://file.test\nLOCAL_NETWORK = no")
    options = ["--base-url", "http://Option.test/", "--local-network"]
    with started([*MANAGE, "shell", "-c", f"OPTIONS = {options}{SERVE}"], env) as server:
        server.wait_until(lambda: status_at("127.0.0.2", env["PORT"]) == 200)
        assert "is at http://option.test/" in server.output()
