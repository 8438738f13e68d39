"""Refusals that name the field, paging, and the rates."""

from base64 import b64encode

import pytest
from django.core.cache import cache
from django.test import Client

from gm.contract.limits import HEAVY_A_MINUTE, MAX_BODY, MAX_DEPTH, MAX_MEGABYTES, MAX_PAGE, MAX_PROSE
from gm.settings import base
from gm.web import throttling
from tests.support.programs import Program, faults

NEW = {"kind": "death-note", "title": "Rain", "seats": 3}
WEEKLY = {"weekdays": [1], "time": "21:00", "zone": "UTC"}
BAD_GAMES = [
    ({"titel": "Rain"}, "unknown_field", "titel"),
    ({"\ud800": 1}, "unknown_field", "?"),
    ({"title": "a\0b"}, "null_characters_not_allowed", "title"),
    ({"seats": 31}, "max_value", "seats"),
    ({"kind": "bazpors", "seats": 9}, "seat_count", "seats"),
    ({"schedule": WEEKLY | {"weekdays": [1, 7]}}, "max_value", "schedule.weekdays.1"),
    ({"quiet_hours": {"start": "23:00", "end": "22:00", "zone": "UTC"}}, "invalid", "quiet_hours"),
    ({"schedule": WEEKLY | {"zone": "Mars"}}, "invalid_choice", "schedule.zone"),
    ({"settings": {"informers": "no"}}, "invalid", "settings.informers"),
    ({"settings": {"informers_from": None}}, "required", "settings.informers_from"),
    ({"settings": {"classes": {"bandit": {"price": 0}}}}, "min_value", "settings.classes.bandit.price"),
    ({"settings": {"classes": {"bandit": {"luck": 5}}}}, "unknown_field", "settings.classes.bandit.luck"),
]


def test_a_bad_game_is_refused_at_the_field_at_fault(db):
    gm = Program("gm")
    got = [gm.refused("POST", "games/", NEW | bad) for bad, _code, _field in BAD_GAMES]
    assert got == [(400, [(code, field)]) for _bad, code, field in BAD_GAMES]


BAD_RULINGS = [
    ({"do": "interrupt"}, "malformed", "content.do"),
    ({"do": "end", "winners": [1]}, "malformed", "content.do"),
    ({"do": "coins", "faction": "Apples"}, "malformed", "content.coins"),
    ({"do": "coins", "faction": "Pears", "coins": 5}, "not_there", "content.faction"),
    ({"do": "coins", "faction": "a\0", "coins": 5}, "invalid", "content"),
    ({"do": "faces", "key": ["Apples", "rob"], "faces": [1]}, "no_such_roll", "content.faces"),
]


def test_so_is_a_bad_ruling(playing):
    playing.close()
    gm, url = Program(playing.gm.user), f"{playing.api}turns/1/rulings/"
    got = [gm.refused("POST", url, {"draft": 1, "content": bad, "reason": "Why"}) for bad, *_ in BAD_RULINGS]
    assert got == [(400, [(code, field)]) for _bad, code, field in BAD_RULINGS]
    sound = {"content": {"do": "coins", "faction": "Apples", "coins": 5}, "reason": "Why"}
    assert gm.refused("POST", url, sound) == (400, [("required", "draft")])


def test_a_refusal_past_a_limit_names_it(playing):
    player, url = Program(playing.player.user), f"{playing.api}threads/all/"
    for most, address, body in [
        (MAX_PROSE, url, {"text": "a" * (MAX_PROSE + 1)}),
        (MAX_BODY, url, {"text": "a" * MAX_BODY}),
        (MAX_DEPTH, url, b"[" * (MAX_DEPTH + 1) + b"]" * (MAX_DEPTH + 1)),
        (f"{MAX_MEGABYTES} MB", "import/", b" " * (MAX_MEGABYTES * 10**6 + 1)),
    ]:
        reply = player.send("POST", address, body)
        assert (reply.status_code, str(most) in reply.json()["errors"][0]["message"]) == (400, True)


def test_an_export_may_be_larger_than_other_bodies_and_saved_as_windows_saves_it(playing):
    gm = Program(playing.gm.user)
    text = gm.send("GET", f"{playing.api}export/").content.decode() + "\r\n" * MAX_BODY
    assert gm("POST", "import/", text.encode("utf-8-sig"))["game"]["title"] == "Rain"
    assert gm.refused("POST", "import/", text[:500].encode()) == (400, [("cut_short", "")])


def test_messages_come_in_the_language_asked_for(db):
    reply = Program("gm").send("POST", "games/", NEW | {"seats": None}, **{"Accept-Language": "ru"})
    assert reply.json()["errors"][0]["message"] == "Это поле не может быть пустым."


def test_the_pages_of_a_list_hold_each_item_once_and_link_to_the_sites_own_address(playing):
    said = (
        playing.game.messages.model(game=playing.game, thread="all", number=n, turn=1) for n in range(1, 251)
    )
    playing.game.messages.bulk_create(said)
    player, numbers = Program(playing.player.user), []
    link = f"https://games.test{playing.api}threads/all/?after=10&page_size=999"
    while link:
        page = player("GET", link.removeprefix("https://games.test"))
        numbers.append([each["number"] for each in page["results"]])
        link = page["next"]
    assert numbers == [list(range(11, 11 + MAX_PAGE)), list(range(11 + MAX_PAGE, 251))]
    assert player.refused("GET", f"{playing.api}threads/all/?page=6") == (404, [("not_found", "")])


@pytest.fixture
def paced(playing, settings, monkeypatch):
    settings.CACHES = base.CACHES
    cache.clear()
    monkeypatch.setattr(throttling.UsualRate, "most", 40)
    return playing


def test_pages_and_tokens_share_an_accounts_rate_and_a_refused_order_can_be_sent_again(paced, monkeypatch):
    form, player = paced.form("gather"), Program(paced.player.user)
    assert [player.send("GET", "games/").status_code for _ in range(40)] == [200] * 39 + [429]
    reply = player.send("GET", "games/")
    assert faults(reply) == (429, [("throttled", "")])
    assert 0 < int(reply["Retry-After"]) <= 60
    refused = form.send(by=paced.codes("analyst"))
    assert (refused.status, paced.saved()) == (429, None)
    assert "at most 40 such requests a minute" in refused.text
    assert paced.rival.get("/").status == paced.player.get("/healthz").status == 200

    later = throttling.UsualRate.timer() + int(refused.response["Retry-After"]) + 60
    monkeypatch.setattr(throttling.UsualRate, "timer", lambda _self: later)
    form.send(by=paced.codes("analyst"))
    assert paced.saved().content["orders"]


def test_visitors_count_by_address(paced):
    statuses = [Client().get("/sign-in/").status_code for _ in range(41)]
    assert statuses == [200] * 40 + [429]
    assert Client().get("/sign-in/", REMOTE_ADDR="127.0.0.2").status_code == 200


@pytest.mark.parametrize("how", ["", "Bearer wrong{}", "Basic"])
def test_those_who_fail_to_sign_in_count_by_address(paced, how):
    def header(number):
        return (
            f"Basic {b64encode(b'name%d:wrong' % number).decode()}" if how == "Basic" else how.format(number)
        )

    replies = [Client().get("/api/v1/games/", headers={"Authorization": header(each)}) for each in range(41)]
    assert [reply.status_code for reply in replies] == [401] * 40 + [429]
    assert Program(paced.rival.user).send("GET", "games/").status_code == 200


def test_a_session_can_import_a_file_that_is_larger_than_other_bodies(playing):
    padded = playing.gm.client.get(f"{playing.api}export/").content + b" " * MAX_BODY
    headers = {"X-CSRFToken": playing.gm.token()}
    assert playing.gm.client.post("/api/v1/import/", padded, "application/json").status_code == 403
    assert (
        playing.gm.client.post("/api/v1/import/", padded, "application/json", headers=headers).status_code
        == 200
    )


def test_heavy_requests_have_a_lower_rate_of_their_own(paced):
    gm = Program(paced.gm.user)
    assert {gm.send("POST", "import/", {}).status_code for _ in range(HEAVY_A_MINUTE)} == {400}
    assert (
        gm.send("GET", f"{paced.api}export/").status_code == paced.gm.get(f"{paced.url}export/").status == 429
    )
    assert paced.gm.get(paced.url).status == 200
