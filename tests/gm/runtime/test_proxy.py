"""`serve` behind a reverse proxy that ends HTTPS: plain HTTP comes in, with the headers that it adds."""

import pytest

from gm.settings.proxies import client_address, https_settings
from tests.support import cast
from tests.support.client import Browser
from tests.support.hosting.outside import PASSWORD, Visitor, links, manage
from tests.support.hosting.sites import empty_site
from tests.support.servers import running

pytestmark = pytest.mark.slow


SITE = "https://games.test"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = empty_site(tmp_path_factory.mktemp("proxied"))
    with running("serve", folder, BASE_URL=SITE, PROXY_COUNT=1) as server:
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


def test_the_deployment_check_is_clean(server):
    done = manage(server.env, "check", "--deploy", "--fail-level", "WARNING")
    assert (done.stdout, done.stderr) == ("System check identified no issues (3 silenced).\n", "")


def test_over_https_the_browser_is_told_to_keep_to_it_for_this_host_alone(server):
    gm = through_proxy(server, **{"X-Forwarded-Proto": "https"})
    assert gm.get("/sign-in/").headers["Strict-Transport-Security"] == "max-age=2592000"
    assert gm.sign_in("Ryuk") == 302


@pytest.mark.parametrize("address", ["https://games.test:8443", "https://localhost"])
def test_a_site_that_shares_its_host_does_not_bind_its_neighbours_to_https(address):
    assert https_settings(address)["SECURE_HSTS_SECONDS"] == 0


def test_a_proxy_that_names_no_scheme_and_a_caller_on_loopback_are_not_redirected(server):
    for visitor in (through_proxy(server), Visitor(server)):
        assert [visitor.get(path).status for path in ("/sign-in/", "/healthz")] == [200, 200]


@pytest.mark.parametrize(
    ("address", "proxies", "redirected"),
    [
        (SITE, 1, True),
        (SITE, 2, False),
        (SITE, 0, False),
        (SITE, None, False),
        ("http://games.test", 1, False),
    ],
)
def test_plain_http_is_redirected_only_on_a_lone_proxys_word(client, settings, address, proxies, redirected):
    settings.BASE_URL, settings.PROXY_COUNT = address, proxies
    reply = client.get("/static/gm/site.css?v=%D1%8F", headers={"X-Forwarded-Proto": "http"})
    expected = (308, f"{SITE}/static/gm/site.css?v=%D1%8F") if redirected else (200, None)
    assert (reply.status_code, reply.get("Location")) == expected


def test_a_form_sent_from_another_site_is_refused(server):
    assert through_proxy(server, Origin="https://elsewhere.test").sign_in("Ryuk") == 403


def test_by_default_a_rivals_wrong_passwords_lock_out_the_rival_alone(db, settings):
    settings.BASE_URL = SITE
    cast.account("Ryuk")

    def sign_in(address, password=cast.PASSWORD):
        visitor = Browser()
        visitor.client.defaults["HTTP_X_FORWARDED_FOR"] = address
        return visitor.get("/sign-in/").form().send(username="Ryuk", password=password).status

    assert [sign_in("192.0.2.2, 192.0.2.66", "a guess") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert [sign_in("192.0.2.66"), sign_in("192.0.2.2")] == [429, 200]


def test_a_rivals_wrong_passwords_lock_out_the_rival_alone(server):
    rival = through_proxy(server, "192.0.2.66")
    assert [rival.sign_in("Ryuk", "a guess") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert rival.sign_in("Ryuk") == 429
    assert through_proxy(server, "192.0.2.2").sign_in("Ryuk") == 302


@pytest.mark.parametrize(
    ("site", "in_compose", "caller", "forwarded", "expected"),
    [
        (SITE, False, "127.0.0.1", "192.0.2.99, 192.0.2.1", "192.0.2.1"),
        ("http://games.test", False, "::1", "192.0.2.1", "192.0.2.1"),
        (SITE, False, "127.0.0.1", "192.0.2.99, 192.0.2.1, 127.0.0.1", "192.0.2.1"),
        (SITE, False, "127.0.0.1", "", "127.0.0.1"),
        (SITE, False, "192.168.1.7", "192.0.2.1", "192.168.1.7"),
        (SITE, True, "172.18.0.1", "192.0.2.99, 192.0.2.1", "192.0.2.1"),
        ("http://127.0.0.1:8000", False, "127.0.0.1", "192.0.2.1", "127.0.0.1"),
        (SITE, False, "127.0.0.1", "2a00:1:2:3:4:5:6:7", "2a00:1:2:3::"),
    ],
)
def test_by_default_only_proxies_on_this_machine_are_believed(
    rf, settings, site, in_compose, caller, forwarded, expected
):
    settings.BASE_URL, settings.PUBLISHED_ON_LOOPBACK = site, in_compose
    assert client_address(rf.get("/", REMOTE_ADDR=caller, headers={"X-Forwarded-For": forwarded})) == expected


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
