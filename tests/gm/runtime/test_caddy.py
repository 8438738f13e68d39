"""`serve` behind a real Caddy, set up by the guide's recipe, with HTTPS from an authority of its own."""

import re
import socket
import ssl
import sys
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPConnection

import pytest

from tests.support.hosting.outside import PASSWORD, Visitor, links
from tests.support.hosting.sites import ask, empty_site
from tests.support.paths import ROOT
from tests.support.servers import PATIENCE, free_port, require, running, started

HOST = "games.example.org"
#: With these Caddy listens on one loopback port, calls nobody, and changes nothing outside its folder.
CONFINED = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    https_port %d
    servers {
        protocols h1
    }
}
"""


def recipe(page):
    return re.search(r"```caddyfile\n(.+?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)[1]


@dataclass
class Phone(Visitor):
    """Calls Caddy from a loopback address of its own, and checks the certificate."""

    port: int = 0
    authority: str = ""
    address: str = "127.0.0.2"

    def connect(self):
        trust = ssl.create_default_context(cafile=self.authority)
        connection = HTTPConnection("127.0.0.1", self.port)
        line = socket.create_connection(("127.0.0.1", self.port), PATIENCE, (self.address, 0))
        connection.sock = trust.wrap_socket(line, server_hostname=HOST)
        return connection

    def gets_through(self):
        with suppress(OSError):
            return self.get("/healthz").status == 200


def test_both_guides_give_one_recipe():
    assert recipe("hosting.md") == recipe("hosting.ru.md")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a second loopback address")
def test_the_recipe_gives_https_safe_forms_and_each_visitors_own_address(tmp_path):
    argv, port, data = [require("caddy"), "run"], free_port(), empty_site(tmp_path / "data")
    # The count is given only because these visitors are on loopback, and would be taken for more proxies.
    with running(f"serve --base-url https://{HOST}", data, PROXY_COUNT=1) as site:
        own = recipe("hosting.md").replace(":8000", f":{site.env['PORT']}")
        (tmp_path / "Caddyfile").write_text(CONFINED % port + own)
        env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))

        def phone(address="127.0.0.2", **headers):
            headers = {"Host": HOST, "Origin": f"https://{HOST}"} | headers
            authority = str(tmp_path / "caddy/pki/authorities/local/root.crt")
            return Phone(site, headers, port=port, authority=authority, address=address)

        with started(argv, env, cwd=tmp_path) as caddy:
            caddy.wait_until(phone().gets_through)
            [link] = links(site.output(), "set-up")
            assert link.startswith(f"https://{HOST}/")
            assert phone().post(link, username="Ryuk", password=PASSWORD).status == 302

            gm = phone()
            assert gm.sign_in("Ryuk") == 302
            assert gm.cookies["sessionid"]["secure"] and gm.cookies["csrftoken"]["secure"]
            home = gm.get("/")
            assert "Ryuk" in home.text and "max-age" in home.headers["Strict-Transport-Security"]
            assert phone(Origin="https://elsewhere.test").sign_in("Ryuk") == 403

            assert phone("127.0.0.3", **{"X-Forwarded-For": "192.0.2.9"}).sign_in("Ryuk", "a guess") == 200
            assert ask(data / "db.sqlite3", "SELECT ip_address FROM axes_accessattempt") == [("127.0.0.3",)]
