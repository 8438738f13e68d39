"""Getting in: links, signing up and in, and a reader's language."""

from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.conf import settings
from django.utils import timezone

from gm.accounts import registration
from gm.models import Invitation, SetUpLink, User
from gm.web.views.accounts import GUESSES, NAMES_GUESSED
from tests.support.cast import PASSWORD, account, everything
from tests.support.client import Browser

pytestmark = [pytest.mark.game("toy"), pytest.mark.django_db]


def set_up_link():
    link = registration.new_set_up_link()
    assert link.startswith("https://games.test/")
    return link.removeprefix(settings.BASE_URL)


def sign_in(name, password=PASSWORD, browser=None):
    return (browser or Browser()).get("/sign-in/").form().send(username=name, password=password)


def test_the_set_up_link_makes_one_gm_and_signs_him_in():
    link = set_up_link()
    page = Browser().get(link).form().send(username="Ryuk", password=PASSWORD)
    assert (page.url, page.browser.signed_in_as) == ("/", User.objects.get().pk)
    assert Browser().get(link).status == 410
    assert registration.new_set_up_link() is None


def test_a_new_set_up_link_ends_the_old_one():
    old, new = set_up_link(), set_up_link()
    assert [Browser().get(link).status for link in (old, new)] == [410, 200]


@pytest.fixture(params=[SetUpLink, Invitation])
def link(request):
    return set_up_link() if request.param is SetUpLink else request.getfixturevalue("cast").invitation()


def test_a_link_is_not_in_the_database_and_a_preview_does_not_spend_it(link):
    before = everything()
    assert link.split("/")[2] not in str(before)
    assert Browser().get(link).status == 200
    assert everything() == before


def test_a_link_expires_even_under_an_open_form(link):
    form = Browser().get(link).form()
    for model in (SetUpLink, Invitation):
        model.objects.update(expires_at=timezone.now())
    assert form.send(username="Misa", password=PASSWORD).status == 410
    assert not User.objects.filter(key="misa").exists()


def test_a_spent_link_lets_its_owner_in_again_but_only_with_his_password(link):
    first, again, guess = (Browser().get(link).form() for _ in range(3))
    landing = first.send(username="Misa", password=PASSWORD).url
    assert again.send(username="Misa", password=PASSWORD).url == landing
    assert guess.send(username="Misa", password="another phrase").status == 410
    assert guess.browser.signed_in_as is None


def test_an_invitation_uses_base_url_and_not_the_host_header(cast, settings):
    settings.ALLOWED_HOSTS = ["other.test"]
    page = cast.gm.get(cast.url, Host="other.test")
    assert f"https://games.test{cast.invitation()}" in page.html
    assert "other.test" not in page.html


@pytest.mark.parametrize(
    ("name", "password", "field"),
    [
        ("PLAYER", PASSWORD, "username"),
        ("петр  первый", PASSWORD, "username"),
        ("play\u200ber", PASSWORD, "username"),
        ("ﷺ" * 10, PASSWORD, "username"),
        ("Misa", "short", "password"),
        ("Misa", "password1", "password"),
    ],
)
def test_a_taken_or_odd_name_or_a_weak_password_is_refused_and_spends_nothing(cast, name, password, field):
    account("Пётр Первый")
    page = cast.anonymous.get(cast.invitation()).form().send(username=name, password=password)
    assert (page.faults, page.form()["username"], cast.seat(3).user) == ({field}, name, None)


@pytest.mark.game("death-note")
def test_one_with_an_account_signs_in_from_an_invitation_and_comes_back_to_it(cast):
    user = cast.outsider.user
    (way_in,) = (link for link in cast.anonymous.get(cast.invitation()).links if "/sign-in/" in link)
    page = cast.anonymous.get(way_in).form().send(username="outsider", password=PASSWORD)
    assert (page.url, cast.seat(3).user) == (cast.invitation(), None)
    assert page.form().send().url == f"{cast.desk(3)}found/"
    assert cast.seat(3).user == user


@pytest.mark.parametrize("who", ["gm", "player"])
def test_neither_the_gm_nor_a_seated_player_can_take_a_free_seat(cast, who):
    getattr(cast, who).get(cast.invitation()).form().force(csrfmiddlewaretoken=getattr(cast, who).token())
    assert cast.seat(3).user is None


def test_one_account_plays_several_games_and_runs_another(cast):
    elsewhere = cast.outsider.user.games_run.get()
    own = cast.rival.get("/new/death-note/").form().send(title="My own").url
    assert {cast.desk(2), f"/death-note/{elsewhere.slug}/1/", own} <= set(cast.rival.get("/").links)


def test_a_name_signs_in_whatever_its_letter_case():
    user = account("Пётр")
    assert sign_in("ПЕТР").browser.signed_in_as == user.pk


def test_signing_in_never_leads_off_the_site(cast):
    form = cast.anonymous.get("/sign-in/?next=https://other.test/").form()
    assert (
        cast.anonymous.post(form.action, form.filled(username="gm", password=PASSWORD), False).response.url
        == "/"
    )


def test_a_gm_whose_session_has_ended_under_a_button_signs_in_and_is_back_at_his_game(playing):
    close = playing.gm.get(playing.url).form("/close/")
    del playing.gm.client.cookies[settings.SESSION_COOKIE_NAME]
    page = close.send().form().send(username="gm", password=PASSWORD)
    assert (page.url, playing.turn.status) == (playing.url, "open")


def test_guessing_locks_a_name_in_every_spelling_for_a_while_and_from_that_address_only(cast):
    for name in ("player", "Player", "PLAYER", "pLayer", "plAyer"):
        sign_in(name, "a wrong guess")
    page = sign_in("player")
    assert (page.status, page.browser.signed_in_as) == (429, None)
    assert sign_in("rival").url == "/"
    at_home = Browser()
    at_home.client.defaults["REMOTE_ADDR"] = "192.0.2.1"
    assert sign_in("player", browser=at_home).url == "/"
    AccessAttempt.objects.update(
        attempt_time=timezone.now() - settings.AXES_COOLOFF_TIME - timedelta(minutes=1)
    )
    assert sign_in("player").url == "/"


def test_one_password_tried_against_many_names_locks_its_address_out_and_no_other(cast):
    statuses = [sign_in(f"name {number}").status for number in range(NAMES_GUESSED)]
    assert statuses == [200] * (NAMES_GUESSED - 1) + [429]
    assert (sign_in("player").status, cast.player.get("/").status) == (429, 200)
    at_home = Browser()
    at_home.client.defaults["REMOTE_ADDR"] = "192.0.2.1"
    assert sign_in("player", browser=at_home).url == "/"
    AccessAttempt.objects.update(attempt_time=timezone.now() - settings.AXES_COOLOFF_TIME)
    assert sign_in("player").url == "/"


def test_a_spent_link_is_no_way_round_the_lock(cast):
    form = cast.anonymous.get("/sign-in/").form()
    for password in ["a wrong guess"] * GUESSES + [PASSWORD]:
        page = cast.anonymous.post(cast.invitation(1), form.filled(username="player", password=password))
    assert (page.status, cast.anonymous.signed_in_as) == (429, None)


def test_changing_a_password_signs_the_other_devices_out(cast):
    other, new = Browser(cast.player.user), "quite another phrase"
    cast.player.get("/password/").form().send(old_password=PASSWORD, new_password1=new, new_password2=new)
    assert (cast.player.get("/").url, other.get("/").url) == ("/", "/sign-in/?next=%2F")
    assert sign_in("player", new).url == "/"


def language(page):
    return page.html.split('<html lang="')[1][:2]


def test_a_readers_browser_picks_his_language_until_he_does_and_then_it_follows_him(cast):
    assert language(cast.player.get("/", Accept_Language="ru")) == "ru"
    page = cast.player.get("/password/").form("/language/").send("ru")
    assert (page.url, language(page)) == ("/password/", "ru")
    assert language(Browser(cast.player.user).get("/", Accept_Language="en")) == "ru"
    assert language(cast.rival.get("/")) == "en"


def test_a_language_chosen_on_an_invitation_stays_with_the_new_account(cast):
    page = cast.anonymous.get(cast.invitation()).form("/language/").send("ru")
    page.form().send(username="Миса", password=PASSWORD)
    assert cast.seat(3).user.language == "ru"
