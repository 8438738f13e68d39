"""Personal tokens, from their page to the API."""

import re

from django.contrib.auth.hashers import make_password
from django.test import Client

from gm.contract.limits import MAX_TOKENS
from gm.models import Token, User
from tests.support.cast import PASSWORD, everything
from tests.support.programs import Program, faults, operations


def made(person, **typed):
    page = person.get("/tokens/").form_with("name").send(**typed)
    return page, re.search(r"dngm_\w+", page.response.content.decode())[0]


def games(token):
    return Client(headers={"Authorization": f"Bearer {token}"}).get("/api/v1/games/")


def test_a_token_is_shown_once_kept_as_a_hash_and_works_until_it_is_revoked(playing):
    page, token = made(playing.player, name="<b>My bot</b>")
    assert "no-store" in page.response["Cache-Control"]
    assert token.removeprefix("dngm_") not in repr(everything()) + repr(dict(playing.player.client.session))
    assert games(token).json()["results"][0]["seat"] == 1
    page = playing.player.get("/tokens/")
    assert "dngm_" not in page.response.content.decode()
    assert "<b>My bot</b> Last used" in page.text

    key = Token.objects.get().form_key
    playing.rival.post("/tokens/", {"revoke": key, "csrfmiddlewaretoken": playing.rival.token()})
    assert games(token).status_code == 200
    playing.player.post("/tokens/", {"revoke": key, "csrfmiddlewaretoken": playing.player.token()})
    assert faults(games(token)) == (401, [("authentication_failed", "")])


def test_a_form_sent_twice_leaves_one_token_and_it_is_the_one_last_shown(playing):
    form = playing.player.get("/tokens/").form_with("name")
    pages = [form.send(name="Bot") for _ in "12"]
    first, second = (re.search(rb"dngm_\w+", page.response.content)[0].decode() for page in pages)
    assert ["no longer works" in page.text for page in pages] == [False, True]
    assert [games(token).status_code for token in (first, second)] == [401, 200]
    assert "already in use" in form.send(name="Bot").text
    assert (games(second).status_code, Token.objects.count()) == (200, 1)


def test_an_account_has_only_so_many(playing):
    for _ in range(MAX_TOKENS):
        Program(playing.player.user)
    page = playing.player.get("/tokens/").form_with("name").send(name="One more")
    assert f"at most {MAX_TOKENS} tokens" in page.text
    assert Token.objects.count() == MAX_TOKENS


def test_a_token_opens_no_page(playing):
    assert Program(playing.gm.user).client.get("/tokens/").url.startswith("/sign-in/")


def test_a_new_password_revokes_the_tokens_and_a_rehashed_one_does_not(playing, settings):
    token, others = Program(playing.player.user).token, Program(playing.rival.user).token
    User.objects.filter(username="player").update(password=make_password(PASSWORD, salt="weak"))
    assert Client().post("/sign-in/", {"username": "player", "password": PASSWORD}).status_code == 302
    user = User.objects.get(username="player")
    assert "weak" not in user.password
    assert games(token).status_code == 200
    user.set_password("another long phrase")
    user.save()
    assert [games(each).status_code for each in (token, others)] == [401, 200]


def test_no_operation_is_open_to_a_visitor_and_none_that_writes_to_a_token_that_only_reads(playing):
    reading = Program(playing.gm.user, read_only=True)
    assert reading("GET", f"{playing.api}turns/1/")["turn"]["status"] == "open"
    for path, method in operations():
        url = re.sub(r"{\w+}", "1", path.replace("{slug}", playing.slug))
        assert faults(Client().generic(method, url)) == (401, [("not_authenticated", "")])
        if method != "GET":
            assert faults(reading.send(method, url, {})) == (403, [("read_only", "")])


def test_junk_is_only_a_wrong_token(db):
    assert {faults(games(junk))[0] for junk in ("", "a b", "\0", "é", "x" * 5000)} == {401}
