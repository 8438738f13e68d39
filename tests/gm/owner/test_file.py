"""The settings file, as people save it."""

import os
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured

from gm.settings import changeable, environment, file, live, network

TYPED = "# Мой сайт, настройки для клуба\n\nbase_url=«https://пример.test/» # туннель\n  SIGN_UP = open \n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_it_is_read_however_notepad_saved_it(site, encoding):
    site.write_text(TYPED, encoding, newline="\r\n")
    found = changeable.read(site)
    assert (found["BASE_URL"], found["SIGN_UP"]) == ("https://xn--e1afmkfd.test", "open")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("smtp://gm:secret@mail.test", "write NAME = value"),
        ("BASEURL = https://games.test", "Did you mean BASE_URL"),
        ("sign_up = open", "already set on line 4"),
        ("PORT = eighty", "PORT must be a number"),
        ("EMAIL_URL = smtp://gm:secret@mail.test", "needs EMAIL_FROM"),
        ("DATABASE_URL = postgres://gm:secret@db.test/gm", "only be a variable"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_without_a_secret(site, line, cause):
    site.write_text(TYPED + line, "utf-8")
    with pytest.raises(ImproperlyConfigured, match=rf"settings\.txt, line 5: .*{cause}") as refusal:
        changeable.read(site)
    assert "secret" not in str(refusal.value).partition("line 5")[2]


def test_the_examples_set_nothing_and_each_is_valid(site):
    file.begin(site)
    assert file.read(site) == {}
    assert changeable.from_texts(file.EXAMPLES)["SIGN_UP"] == "open"


def test_a_variable_wins_unless_it_is_empty(site, monkeypatch):
    site.write_text(TYPED, "utf-8")
    monkeypatch.setenv("BASE_URL", "https://games.test")
    monkeypatch.setenv("SIGN_UP", "")
    found = changeable.read(site)
    assert (found["BASE_URL"], found["SIGN_UP"]) == ("https://games.test", "open")


def test_writing_keeps_a_persons_other_lines(site):
    site.write_text(TYPED, "cp1251")
    file.write(site, {"BASE_URL": "", "SIGN_UP": "invitation", "PORT": "81"})
    expected = "# Мой сайт, настройки для клуба\n\nSIGN_UP = invitation\nPORT = 81\n"
    assert site.read_text("utf-8-sig") == expected


@pytest.mark.parametrize("value", ["Wi-Fi Adapter #2", '"Клуб" <gm@mail.test>', "'a'", '#" # "'])
def test_what_is_written_is_read_back(site, value):
    file.write(site, {"LOCAL_ADAPTER": value})
    assert file.read(site)["LOCAL_ADAPTER"].value == value


def test_a_running_site_follows_the_file_but_for_a_mistake_and_the_port(site, settings):
    for text, expected in [
        ("SIGN_UP = open\nPORT = 81", "open"),
        ("SIGN_UP: no", "open"),
        ("", "invitation"),
    ]:
        site.write_text(text)
        live.refresh()
        assert (expected, 8000) == (settings.SIGN_UP, settings.PORT)


def test_starts_at_one_moment_share_a_key_without_hard_links(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "link")
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(environment.secret_key, [tmp_path] * 8))) == 1


def test_the_wifi_is_picked_and_a_vpn_only_by_name(monkeypatch):
    listed = {
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "Unplugged": "192.168.0.9",
        "Modem": "203.0.113.5",
        "Intel(R) Wi-Fi 6": "10.0.0.7",
        "wg0": "10.8.0.2",
        "lo": ("::1", 0, 0),
    }
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=listed[name])]) for name in listed]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "_is_ours", lambda address: address != "192.168.0.9")
    assert [network.address(name) for name in ("", "wg0", "Modem")] == ["10.0.0.7", "10.8.0.2", ""]
    del adapters[3]
    assert network.address() == ""
