"""What a Persian keyboard types, and what a Persian reader is shown."""

import re
from datetime import UTC, date, datetime, time
from decimal import Decimal

import pytest
from django import forms
from django.conf import settings
from django.utils import translation

from factions import demo
from gm.archive import exporting
from gm.archive.verify.checking import verify
from gm.contract.matching import fold
from gm.templatetags.pages import json_in_order
from gm.web.forms.accounts import AccountForm
from gm.web.markdown import markdown
from gm.wording.moments import solar_hijri, word_moment
from gm.wording.signs import arrow, listed
from tests.support.cast import PASSWORD, account
from tests.support.client import Browser

HALF_SPACE, RLM, LRM = "\u200c", "\u200f", "\u200e"


class Numbers(forms.Form):
    count = forms.IntegerField(min_value=0, max_value=99, required=False)
    points = forms.DecimalField(min_value=-1, required=False)
    at = forms.TimeField(widget=forms.TimeInput({"type": "time"}), required=False)
    day = forms.DateField(required=False)
    text = forms.CharField(required=False)


@pytest.mark.parametrize(
    ("name", "typed", "read"),
    [
        ("count", "۴۷", 47),
        ("count", f"{RLM}٤٧", 47),
        ("points", "۰٫۲۵", Decimal("0.25")),
        ("points", f"{LRM}−٠٫٥", Decimal("-0.5")),
        ("points", "0,5", Decimal("0.5")),
        ("at", "۲۰:۳۰", time(20, 30)),
        ("day", "۲۰۲۶-۰۳-۲۱", date(2026, 3, 21)),
        ("text", "۴۷٫", "۴۷٫"),
    ],
)
def test_any_form_reads_numbers_in_any_digits_and_leaves_text_alone(name, typed, read):
    form = Numbers({name: typed})
    assert (form.errors, form.cleaned_data[name]) == ({}, read)


@pytest.mark.parametrize(("typed", "code"), [("۱۰۰", "max_value"), ("۱٫۵", "invalid"), ("سه", "invalid")])
def test_a_bad_number_is_still_refused(typed, code):
    assert Numbers({"count": typed}).has_error("count", code)


def test_a_number_is_typed_as_text_on_a_keypad_that_has_all_it_needs():
    inputs = [dict(re.findall(r'(\w+)="(.*?)"', str(Numbers()[name]))) for name in ("count", "points")]
    assert [(each["type"], each["inputmode"]) for each in inputs] == [("text", "numeric"), ("text", "text")]


@pytest.mark.parametrize(("language", "kind"), [("fa", "text"), ("en", "time")])
def test_only_a_persian_page_does_without_the_browsers_clock(language, kind):
    with translation.override(language):
        assert f'type="{kind}"' in str(Numbers()["at"])


def test_no_template_has_a_number_input_or_an_arrow_of_its_own():
    for path in settings.TEMPLATES[0]["DIRS"][0].rglob("*.html"):
        untranslated = re.sub(r"\{% translate .*?%\}", "", path.read_text("utf-8"))
        assert re.findall('type="number"|[←→]', untranslated) == [], path


@pytest.mark.parametrize("typed", ["كلاغ بي قرار ٤٧", "کلاغ بىقرار ۴۷", "ﮐﻼﻍ بی-قرار 47"])
def test_the_arabic_and_persian_keyboards_match_alike(typed):
    assert fold(typed) == fold(f"کلاغ بی{HALF_SPACE}قرار 47") != fold("کلاغ بی قرار 48")


def signs_in(name, password=PASSWORD):
    return Browser().get("/sign-in/").form().send(username=name, password=password).browser.signed_in_as


def test_a_name_is_one_name_on_either_keyboard_and_may_have_a_half_space(db):
    form = AccountForm({"username": f"علی{HALF_SPACE}اکبر ۷", "password": PASSWORD})
    assert form.errors == {}
    user = form.account()
    user.save()
    assert signs_in("علياكبر 7") == user.pk
    for refused in ("علياكبر ٧", HALF_SPACE, f"{HALF_SPACE} {HALF_SPACE}", f"a{RLM}b"):
        assert AccountForm({"username": refused, "password": PASSWORD}).has_error("username")


@pytest.mark.parametrize(
    ("day", "solar"),
    [
        (date(1979, 2, 11), (1357, 11, 22)),
        (date(2024, 3, 19), (1402, 12, 29)),
        (date(2025, 3, 20), (1403, 12, 30)),
        (date(2025, 3, 21), (1404, 1, 1)),
        (date(2026, 9, 22), (1405, 6, 31)),
        (date(2026, 9, 23), (1405, 7, 1)),
    ],
)
def test_the_solar_hijri_calendar(day, solar):
    assert solar_hijri(day) == solar


def test_a_persian_date_is_that_of_the_readers_zone():
    with translation.override("fa"):
        worded = word_moment(datetime(2026, 12, 24, 21, 0, tzinfo=UTC), "Asia/Tehran")
    assert worded == "جمعه 4 دی ساعت 00:30"


def test_arrows_and_commas_follow_the_page_and_not_the_words():
    assert (arrow("a", "b"), arrow("الف", "ب"), listed("ab")) == ("a → b", f"الف {LRM}→{LRM} ب", "a, b")
    with translation.override("fa"):
        assert (arrow("a", "b"), listed("ab")) == (f"a {RLM}←{RLM} b", "a، b")


def test_lists_and_quotes_take_the_direction_of_their_words():
    assert re.findall(r'<(\w+) dir="auto"', markdown("> نقل\n\n- یک")) == ["blockquote", "ul"]


def test_a_rolls_key_keeps_its_order_and_its_names_stay_text():
    shown = json_in_order('["<ب>\\"","attack",0]')
    assert shown == "[<bdi>&quot;&lt;ب&gt;\\&quot;&quot;</bdi>,&quot;attack&quot;,0]"


def test_a_game_with_persian_codes_verifies(db):
    game = demo.make(account("gm"), "fa", 2)
    assert verify(exporting.whole(game, private=True).text().encode()).proved
