"""SIGN_UP=open."""

import pytest

from gm.accounts import registration
from gm.models import User
from gm.web.forms.accounts import AccountForm
from gm.web.views.accounts import GUESSES
from tests.support.cast import PASSWORD, account
from tests.support.client import Browser


@pytest.fixture
def form(db, settings):
    settings.SIGN_UP = "open"
    account("Ryuk")
    return Browser().get("/sign-up/").form()


def is_offered():
    """Whether the sign-in page links to it, and what it answers."""
    return "/sign-up/" in Browser().get("/sign-in/").links, Browser().get("/sign-up/").status


def test_it_is_offered_only_on_an_open_site_that_has_its_first_gm(db, settings):
    settings.SIGN_UP = "open"
    assert is_offered() == (False, 404)
    set_up = Browser().get(registration.new_set_up_link().removeprefix(settings.BASE_URL))
    assert "anybody can sign up" in set_up.text
    set_up.form().send(username="Ryuk", password=PASSWORD)
    assert is_offered() == (True, 200)
    settings.SIGN_UP = "invitation"
    assert is_offered() == (False, 404)


def test_a_form_opened_before_sign_up_was_closed_makes_no_account(form, settings):
    settings.SIGN_UP = "invitation"
    assert (form.send(username="Misa", password=PASSWORD).status, User.objects.count()) == (404, 1)


def test_it_signs_the_newcomer_in_and_keeps_his_language(form):
    page = form.browser.get("/sign-up/").form("/language/").send("fa")
    page = page.form().send(username="میسا", password=PASSWORD)
    user = User.objects.get(username="میسا")
    assert (page.url, page.browser.signed_in_as, user.language) == ("/", user.pk, "fa")
    assert page.browser.get("/sign-up/").url == "/"


def test_sent_twice_it_makes_one_account_and_signs_in_both_times(form):
    pages = [
        each.send(username=" Misa  Amane", password=PASSWORD)
        for each in (form, Browser().get("/sign-up/").form())
    ]
    misa = User.objects.exclude(username="Ryuk").get()
    assert [(page.url, page.browser.signed_in_as) for page in pages] == [("/", misa.pk)] * 2


def test_the_half_of_a_double_tap_that_loses_the_race_signs_in_too(form, monkeypatch):
    made = AccountForm.account

    def overtaken(self):
        made(self).save()
        return made(self)

    monkeypatch.setattr(AccountForm, "account", overtaken)
    page = form.send(username="Misa", password=PASSWORD)
    assert (page.url, page.browser.signed_in_as) == ("/", User.objects.get(key="misa").pk)


@pytest.mark.parametrize(
    ("name", "password", "field"),
    [("RYUK", "another phrase", "username"), ("Mi\0sa", PASSWORD, "username"), ("Misa", "short", "password")],
)
def test_a_taken_or_odd_name_or_a_weak_password_is_refused(form, name, password, field):
    page = form.send(username=name, password=password)
    assert (page.faults, page.browser.signed_in_as, User.objects.count()) == ({field}, None, 1)


def test_it_is_no_way_round_the_lock(form, settings):
    for password in ["a wrong guess"] * GUESSES + [PASSWORD]:
        page = form.send(username="Ryuk", password=password)
    assert (page.status, page.browser.signed_in_as) == (429, None)
