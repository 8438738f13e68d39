"""A player's routes, held to what docs/api.md promises."""

import json
import re
import sys
from base64 import b64encode
from datetime import UTC, datetime

import pytest
from django.test import Client

from gm.accounts import link_tokens
from gm.models import User
from tests.support.cast import PASSWORD, PEOPLE, Cast, everything
from tests.support.hosting.outside import run
from tests.support.programs import MANUAL, Program, faults
from tests.support.servers import environment


def script(name="player"):
    user = User.objects.get(username=name)
    # One token for an account, and none made while a test compares all rows.
    user.tokens.get_or_create(token_hash=link_tokens.digest(name), form_key="script")
    user.tokens.update(used_at=datetime(2100, 1, 1, tzinfo=UTC))
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {name}"})


def put(cast, body, **changes):
    body = {"turn": cast.turn.number, "revision": 0, "content": body} | changes
    return script().put(f"{cast.api}orders/", json.dumps(body), "application/json")


def section(title):
    return MANUAL.split(f"# {title}\n")[1].split("\n#")[0]


def documented_keys(title):
    cells = re.findall(r"^\| (`.*?) \|", section(title), re.MULTILINE)
    return {key for cell in cells for key in re.findall(r"`(\w+)`", cell)}


def example(title):
    return json.loads(re.search(r"```json\n(.*?)```", section(title), re.DOTALL)[1])


def test_the_keys_in_the_manual_are_in_the_replies(playing):
    reply = script().get(f"{playing.api}view/").json()
    assert set(reply) == documented_keys("Reading your view")
    assert {"roster", "leads"} <= documented_keys("The Death Note view") <= set(reply["view"])
    assert set(reply["view"]["roster"][0]) >= {"code", "name", "class", "status"}


def test_the_examples_in_the_manual_are_taken(cast):
    assert put(cast, example("A founding")).status_code == 200
    cast.begin()
    text = json.dumps(example("A turn's orders"))
    text = text.replace("Old Moth", cast.codes("analyst")[0]).replace("Heron", cast.codes("follower")[0])
    assert put(cast, json.loads(text)).status_code == 200


def test_the_client_in_the_manual_plays_a_turn(transactional_db, live_server, tmp_path):
    cast = Cast()
    cast.begin()
    cast.order(2, ready=True)
    cast.change(auto_publish=True)
    (tmp_path / "play.py").write_text(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1])
    env = environment(tmp_path, TOKEN=Program(cast.player.user).token, no_proxy="*")
    done = run([sys.executable, "play.py", live_server.url, cast.slug], env, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    events = cast.seat(1).reports.get(turn__number=1).events
    assert [event["data"]["order"]["do"] for event in events if event["code"] == "order"] == ["find_sponsors"]
    assert done.stdout == f"After turn 1: {cast.world.factions['Apples'].coins} coins\n"


def test_a_player_sends_orders_gets_a_receipt_and_reads_his_report(playing):
    (analyst,) = playing.codes("analyst")
    empty = {"turn": 1, "revision": 0, "content": None, "ready": False, "salt": None}
    assert script().get(f"{playing.api}orders/").json() == empty
    sent = {"orders": [{"do": "gather", "by": [analyst.upper()]}]}
    receipt = put(playing, sent, ready=True, salt="MyOwnSalt").json()
    order = {"do": "gather", "by": [analyst], "despite_losses": False}
    content = {"orders": [order], "defence": "kill", "receiver": ""}
    assert receipt == {"turn": 1, "revision": 1, "content": content, "ready": True, "salt": "MyOwnSalt"}
    assert script().get(f"{playing.api}orders/").json() == receipt
    playing.play()
    events = script().get(f"{playing.api}reports/1/").json()["events"]
    assert [event["data"]["order"] for event in events if event["code"] == "order"] == [order]


def test_the_server_makes_a_salt_for_one_who_sends_none(playing):
    assert len({put(playing, {}, revision=revision).json()["salt"] for revision in (0, 1)} - {""}) == 2


def test_a_repeated_request_gets_the_same_receipt_even_after_the_turn_has_closed(playing):
    receipt = put(playing, {}).json()
    playing.close()
    assert put(playing, {}).json() == receipt


def test_a_stale_revision_and_a_closed_turn_are_conflicts(playing):
    put(playing, {})
    assert faults(put(playing, {"defence": "alive"})) == (409, [("stale", "")])
    assert faults(put(playing, {}, turn=2)) == (409, [("closed", "")])
    playing.pass_deadline()
    assert faults(put(playing, {}, revision=1)) == (409, [("closed", "")])


def test_every_bad_order_is_named_and_none_of_the_list_is_saved(playing):
    good = {"do": "gather", "by": playing.codes("analyst")}
    reply = put(playing, {"orders": [good, good, {"do": "rob", "by": ["Stranger"]}]})
    assert faults(reply) == (400, [("busy", "content.orders.1.by"), ("not_ours", "content.orders.2.by")])
    assert playing.saved() is None


@pytest.mark.parametrize("key", ["dice", "victim"])
def test_a_player_cannot_fix_what_a_scenario_can(playing, key):
    reply = put(playing, {"orders": [{"do": "rob", "by": playing.codes("follower"), key: [10]}]})
    assert faults(reply) == (400, [("malformed", f"content.orders.0.{key}")])


def test_every_error_has_the_one_shape(playing):
    url = f"{playing.api}orders/"
    assert faults(Client().get(url)) == (401, [("not_authenticated", "")])
    wrong = Client(headers={"Authorization": "Bearer wrong"})
    assert faults(wrong.get(url)) == (401, [("authentication_failed", "")])
    assert (
        faults(script("gm").get(url)) == faults(script().get("/api/v1/absent/")) == (404, [("not_found", "")])
    )
    assert faults(script().delete(url))[0] == 405
    assert faults(script().put(url, "turn=1", "text/plain"))[0] == 415
    assert faults(put(playing, {}, salt="short")) == (400, [("invalid", "salt")])


def test_a_session_needs_its_csrf_token_to_send_orders(playing):
    body = {"turn": 1, "revision": 0, "content": {}}
    assert faults(playing.player.client.put(f"{playing.api}orders/", body, "application/json"))[0] == 403
    assert playing.player.put(f"{playing.api}orders/", body).status_code == 200


def test_a_name_and_a_password_are_not_even_looked_at(playing, django_assert_num_queries):
    basic = f"Basic {b64encode(f'player:{PASSWORD}'.encode()).decode()}"
    with django_assert_num_queries(0):
        reply = Client().get(f"{playing.api}view/", headers={"Authorization": basic})
    assert (faults(reply), reply["WWW-Authenticate"]) == ((401, [("not_authenticated", "")]), "Bearer")


def test_a_misspelt_key_is_refused_and_a_receipt_can_be_sent_back(playing):
    assert (faults(put(playing, {}, raedy=True)), playing.saved()) == (
        (400, [("unknown_field", "raedy")]),
        None,
    )
    receipt = put(playing, {}).json()
    again = script().put(f"{playing.api}orders/", receipt | {"ready": True}, "application/json")
    assert (again.json()["revision"], playing.saved().ready) == (2, True)


def wrapped(content):
    return f'{{"turn": 1, "revision": 0, "content": {content}}}'


JUNK = {
    "empty": "",
    "a list": "[]",
    "null": "null",
    "not UTF-8": b"\xff\xfe{",
    "a huge turn": '{"turn": 1' + "0" * 30 + ', "revision": 0, "content": {}}',
    "an endless number": wrapped("9" * 5000),
    "infinity": '{"turn": 1e999, "revision": 1e999, "content": {}}',
    "a surrogate in the salt": '{"turn": 1, "revision": 0, "content": {}, "salt": "\\ud800aaaaaaaa"}',
    "a surrogate in a key": wrapped('{"\\ud800": 1}'),
    "a surrogate in a kind": wrapped('{"orders": [{"do": "\\ud800"}]}'),
    "a surrogate in a code": wrapped('{"orders": [{"do": "rob", "by": ["\\ud800"]}]}'),
    "NUL in a code": wrapped('{"receiver": "a\\u0000b"}'),
    "orders of the wrong type": wrapped('{"orders": [1, null, {"do": []}, {}]}'),
    "too many orders": wrapped(json.dumps({"orders": [{"do": "gather"}] * 1001})),
    "too large": wrapped("{}") + " " * 3_000_000,
    **{f"{n} deep": wrapped('{"orders": ' + "[" * n + "]" * n + "}") for n in (500, 900, 950, 100_000)},
}


def test_junk_is_a_400_in_the_one_shape_and_saves_nothing(playing):
    client, before = script(), everything()
    client.raise_request_exception = False
    replies = {name: client.put(f"{playing.api}orders/", JUNK[name], "application/json") for name in JUNK}
    assert {name: faults(reply)[0] for name, reply in replies.items()} == dict.fromkeys(JUNK, 400)
    assert everything() == before


def test_a_control_character_in_a_target_is_saved_as_a_space(playing):
    order = {"do": "find_name", "by": playing.codes("analyst"), "target": "Grey\0Owl"}
    assert put(playing, {"orders": [order]}).json()["content"]["orders"][0]["target"] == "Grey Owl"


def test_only_a_seated_player_can_put_orders_and_only_for_his_own_seat(playing):
    people = [getattr(playing, name) for name in PEOPLE]
    body = {
        "turn": 1,
        "revision": 0,
        "content": {"orders": [{"do": "gather", "by": playing.codes("analyst")}]},
    }
    replies = [person.put(f"{playing.api}orders/", body) for person in people]
    assert [reply.status_code for reply in replies] == [404, 200, 400, 404, 401]
    assert list(playing.turn.latest_submissions()) == [1]
