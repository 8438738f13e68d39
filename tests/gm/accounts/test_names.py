"""Typed names match as a reader would match them, and no new name can pass for another."""

from importlib import import_module

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.auth import authenticate
from django.test import RequestFactory
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from factions import notes
from factions.archive import private
from factions.models import Character, Note
from factions.rules.inquiries import FindName
from factions.rules.plan import order_keys
from gm.contract.matching import find, fold, key_fold, look_alike, visible
from gm.contract.rules import Refused
from gm.models import User
from gm.web.forms.accounts import AccountForm
from mafia.rules.dealing import accept_name
from mafia.rules.sport.points import Score
from mafia.web.club.ranking import Result, ranking
from mafia.web.club.roster import Roster
from tests.support.cast import CLAN, PASSWORD, SECT, account

CYRILLIC_OWL, GREEK_OWL = "\u041ewl", "\u039fwl"
LOOK_THE_SAME = [
    ("Owl", CYRILLIC_OWL),
    ("Owl", GREEK_OWL),
    ("Owl", "Ｏｗｌ"),
    ("Owl", "O\u3164wl\u034f"),
    ("Owl \u2764", "Owl \u2764\ufe0f"),
    ("Сова", "Coвa"),
    ("Сова", "Сова\u0301"),
    ("Пётр", "П\u00ebтр"),
    ("O'Hara", "O’Hara"),
    ("علی", "عَلـي"),
]
UNSEEN = ["\u3164", "\uffa0", "\u115f\u1160", "\u2800", "\ufe0f", "\u034f", "\u0301", "\u3164 \u200b-"]


@pytest.mark.parametrize(
    ("known", "typed"),
    [
        *LOOK_THE_SAME,
        *(("Ida O'Fallon", f"Ida O{mark}Fallon") for mark in "’‘`´ʼ′＇"),
        *(
            ("Ida O'Fallon", around.format("ida o'fallon"))
            for around in ('"{}"', "«{}».", "“{}.”", "'{}'", "{}…")
        ),
        ("Клан «Сова» 7", 'клан "сова" 7'),
    ],
)
def test_matching_ignores_what_rule_2_2_says(known, typed):
    assert find(typed, ["Other", known]) == known


@pytest.mark.parametrize(
    ("one", "other"), [("Май", "Маи"), ("Kai", "Kal"), ("Fox 1.5", "Fox 15"), ("Рита", "Pita"), ("...", "'")]
)
def test_other_names_stay_apart(one, other):
    assert look_alike(one, [other]) is None


def test_of_two_stored_names_that_now_match_the_nearer_is_found():
    stored = ["Owl", CYRILLIC_OWL]
    assert [find(typed, stored) for typed in ("owl", CYRILLIC_OWL.lower(), GREEK_OWL)] == [*stored, "Owl"]


@given(st.text())
def test_what_was_not_blank_in_a_stored_game_is_not_blank_now(text):
    assert bool(fold(text)) >= bool(key_fold(text))


def test_a_dies_key_keeps_what_only_matching_ignores():
    orders = [
        FindName(target=typed) for typed in ("«Рыжий Лис».", "Рыжий-Лис", "Ida O’Fallon", "ida o’fallon")
    ]
    assert [key[2:] for key in order_keys("Apples", orders)] == [
        ("«рыжийлис».", 0),
        ("рыжийлис", 0),
        ("idao’fallon", 0),
        ("idao’fallon", 1),
    ]


def test_a_phones_apostrophe_kills(playing):
    victim = playing.codes("analyst", "Docks")[0]
    Character.objects.filter(code=victim).update(name="Ida O'Fallon")
    playing.order(1, {"do": "write", "by": [playing.notebook.carrier], "name": "Ida O’Fallon"})
    playing.play()
    assert not playing.world.characters[victim].alive


@pytest.mark.parametrize(("first", "second"), [*LOOK_THE_SAME, ("Owl", "OwI")])
def test_a_name_that_looks_like_a_taken_one_is_taken(cast, first, second):
    account(first)
    assert AccountForm({"username": second, "password": PASSWORD}).has_error("username")
    cast.send(1, SECT | {"name": first})
    with pytest.raises(Refused, match="name_taken"):
        cast.send(2, CLAN | {"name": second})
    with pytest.raises(Refused, match="name_taken"):
        accept_name({"name": second}, [{"name": first}])


@pytest.mark.parametrize(("first", "second"), LOOK_THE_SAME)
def test_names_that_look_the_same_are_one_player_in_a_rating(first, second):
    results = [Result("", name, True, Score(1, 0, 0), False) for name in (first, second)]
    assert [rank.games for rank in ranking(Roster(results).by_player(results))] == [2]


@pytest.mark.parametrize("name", UNSEEN)
def test_a_name_that_cannot_be_seen_is_refused(cast, name):
    assert not visible(name)
    assert AccountForm({"username": name, "password": PASSWORD}).has_error("username")
    with pytest.raises(Refused, match="blank"):
        cast.send(1, SECT | {"name": name})
    with pytest.raises(Refused, match="bad_name"):
        accept_name({"name": name}, [])


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
@pytest.mark.parametrize("label", ["The GM", "Everybody"])
def test_no_faction_is_called_as_the_site_calls_the_gm_or_the_table(cast, language, label):
    with translation.override(language):
        name = translation.gettext(label)
    with pytest.raises(Refused, match="name_reserved"):
        cast.send(1, SECT | {"name": f"{name.upper()}."})


def test_stored_accounts_whose_names_now_count_as_the_same_all_sign_in(db):
    names = ["Owl", CYRILLIC_OWL, "كيان", "علي", "علی", "\u3164"]
    users = [account(f"old {place}") for place in range(len(names))]
    for user, name in zip(users, names, strict=True):
        User.objects.filter(pk=user.pk).update(username=name, key=f"old {name}")
    import_module("gm.migrations.0009_names_as_seen").key_again(apps, None)
    # As a change of password would.
    for user in User.objects.all():
        user.save()

    def signs_in(name):
        return authenticate(RequestFactory().post("/"), username=name, password=PASSWORD)

    assert [signs_in(name) for name in names] == users
    assert [signs_in(name) for name in ("owl", CYRILLIC_OWL.lower(), "کیان")] == users[:3]


OLD_NOTES = [("label", "كلاغ۴۷", "old"), ("note", "сова7", "first"), ("note", "«сова7»", "second")]


def notes_of(seat):
    return notes.texts(seat, Note.Kind.LABEL), notes.texts(seat, Note.Kind.NOTE)


def test_stored_notes_are_found_under_todays_matching_and_none_is_lost(playing):
    migrated, imported = playing.seat(1), playing.seat(2)
    rows = [{"kind": kind, "subject": subject, "text": text} for kind, subject, text in OLD_NOTES]
    Note.objects.bulk_create(Note(seat=migrated, **row) for row in rows)
    import_module("factions.migrations.0003_fold_notes").fold_again(apps, None)
    private.restore(imported, {"notes": rows, "hearsay": []})
    expected = {fold("کلاغ 47"): "old"}, {fold("Сова 7"): "first\n\nsecond"}
    assert notes_of(migrated) == notes_of(imported) == expected
