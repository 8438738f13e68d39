"""`serve` behind a reverse proxy that ends HTTPS: plain HTTP comes in, with the headers that it adds."""

import pytest

from gm.settings.proxies import client_address
from tests.hosting.outside import PASSWORD, Visitor, links, manage
from tests.servers import environment, running

SITE = "https://games.test"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running("serve", tmp_path_factory.mktemp("proxied"), BASE_URL=SITE, PROXY_COUNT=1) as server:
        [link] = links(server.output(), "set-up")
        assert through_proxy(server).post(link, username="Ryuk", password=PASSWORD).status == 302
        yield server


def through_proxy(server, address="192.0.2.1", **headers):
    return Visitor(server, {"Host": "games.test", "Origin": SITE, "X-Forwarded-For": address} | headers)


def test_links_name_the_public_address(server):
    assert f"{SITE}/set-up/" in server.output()


@pytest.mark.parametrize("host", ["games.test", "127.0.0.1"])
def test_forms_work_whichever_host_the_proxy_passes_on_and_cookies_need_https(server, host):
    gm = through_proxy(server, Host=host)
    assert gm.sign_in("Ryuk") == 302
    assert gm.cookies["sessionid"]["secure"]
    assert gm.cookies["csrftoken"]["secure"]


def test_a_form_sent_from_another_site_is_refused(server):
    assert through_proxy(server, Origin="https://elsewhere.test").sign_in("Ryuk") == 403


def test_a_rivals_wrong_passwords_lock_out_the_rival_alone(server):
    rival = through_proxy(server, "192.0.2.66")
    assert [rival.sign_in("Ryuk", "a guess") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert rival.sign_in("Ryuk") == 429
    assert through_proxy(server, "192.0.2.2").sign_in("Ryuk") == 302


def test_https_without_a_proxy_count_gets_a_warning(server):
    assert "PROXY_COUNT" not in server.output()
    assert "set PROXY_COUNT=1" in manage(environment(server.env["DATA_DIR"], BASE_URL=SITE), "prepare").stderr


@pytest.mark.parametrize(
    ("proxies", "forwarded", "expected"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1", "192.0.2.1"),
        (1, "192.0.2.99, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.99, 192.0.2.1, 192.0.2.50", "192.0.2.1"),
        (1, "2001:DB8::1", "2001:db8::1"),
        (2, "192.0.2.1", "127.0.0.1"),
        (1, "unknown", "127.0.0.1"),
        (1, "", "127.0.0.1"),
    ],
)
def test_only_what_our_own_proxies_added_is_believed(rf, settings, proxies, forwarded, expected):
    settings.PROXY_COUNT = proxies
    assert client_address(rf.get("/", headers={"X-Forwarded-For": forwarded})) == expected
