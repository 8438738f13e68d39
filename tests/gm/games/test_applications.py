"""Applying from a game's page, on a site where sign-up is by invitation."""

from datetime import timedelta

import pytest
from django.core.cache.backends.locmem import LocMemCache

from gm.models import Application, Notice, User
from tests.support.cast import PASSWORD, twice
from tests.support.client import Browser
from tests.support.recruiting import answer_form, applicant, desk_of, open_page, page_of

WORDS = "I have played *twice*"
CLOSED_TO_GUESTS = ("/new/death-note/", "/practice/death-note/", "/import/", "/tokens/", "/api/v1/games/")


@pytest.fixture(autouse=True)
def public(cast):
    cast.change(public=True)


def form_of(cast, person):
    return person.get(page_of(cast, "apply/")).form_with("text")


def told(person):
    return person.get("/notices/").text


def test_a_stranger_applies_and_is_seated_and_each_side_is_told(cast):
    misa = applicant(cast, text=WORDS)
    assert "with the GM" in misa.get("/").text
    assert "Somebody asks to play" in told(cast.gm)
    assert "<em>twice</em>" in desk_of(cast).html
    assert "Somebody asks" not in told(cast.player)
    form = answer_form(cast, misa)
    twice(form, "accept", reason="Welcome")
    assert cast.seat(3).user == misa.user
    assert "Somebody asks" not in told(cast.gm)
    assert "has answered your application" in told(misa)
    assert "your seat is ready. The GM's answer Welcome" in misa.get(page_of(cast, "apply/")).text
    assert {misa.get(path).status for path in CLOSED_TO_GUESTS} == {200}


def test_a_guest_can_make_nothing_until_he_is_let_in(cast):
    misa = applicant(cast)
    assert {misa.get(path).status for path in CLOSED_TO_GUESTS} == {403}
    assert misa.put("/api/v1/practice/", {}).status_code == 403
    assert {misa.get(path).status for path in ("/", "/notices/", "/password/", page_of(cast))} == {200}
    misa.get(cast.invitation()).form().send()
    assert misa.get("/tokens/").status == 200
    assert Application.objects.get().status == "accepted"


def test_where_sign_up_is_open_an_applicant_is_no_guest(cast, settings):
    early = applicant(cast, "Rem")
    settings.SIGN_UP = "open"
    assert {each.get("/tokens/").status for each in (early, applicant(cast))} == {200}
    assert not User.objects.filter(guest=True).exists()


def test_one_who_is_declined_is_told_and_cannot_apply_again_but_the_gm_can_relent(cast):
    misa = applicant(cast)
    old = form_of(cast, misa)
    answer_form(cast, misa).send("decline", reason="Next time")
    assert "has answered" in told(misa)
    assert old.send(text="Please").alerts
    old.force(withdraw="withdraw")
    open_page(cast, public=False)
    assert "declined your application. The GM's answer Next time" in misa.get(page_of(cast, "apply/")).text
    answer_form(cast, misa).send("accept", seat="")
    assert cast.seat(4).user == misa.user


@pytest.mark.parametrize(
    ("press", "name", "password"),
    [(None, "player", "another long phrase"), (None, "Misa", "short"), ("sign_in", "player", "wrong")],
)
def test_his_words_survive_a_refused_name_or_password(cast, press, name, password):
    page = form_of(cast, cast.anonymous).send(press, text=WORDS, username=name, password=password)
    assert page.alerts
    assert page.form_with("text")["text"].strip() == WORDS
    assert (User.objects.count(), Application.objects.count()) == (3, 0)


def test_he_signs_in_on_the_same_form(cast):
    form_of(cast, cast.anonymous).send(
        "sign_in", text=WORDS, username=cast.outsider.user.username, password=PASSWORD
    )
    application = Application.objects.get()
    assert (application.user, application.text, application.user.guest) == (cast.outsider.user, WORDS, False)


def test_a_double_tap_makes_one_account_and_one_application(cast):
    forms = [form_of(cast, Browser()) for _tap in range(2)]
    pages = [form.send(text=WORDS, username="Misa", password=PASSWORD) for form in forms]
    assert all("with the GM" in page.text for page in pages)
    assert Application.objects.count() == Notice.objects.filter(cause="applied").count() == 1


@pytest.mark.parametrize("change", [{"recruiting": False}, {"public": False}, {"status": "ended"}])
def test_his_words_come_back_if_applications_have_closed_meanwhile(cast, change):
    form = form_of(cast, cast.anonymous)
    cast.change(**change)
    assert WORDS in form.send(text=WORDS, username="Misa", password=PASSWORD).html
    assert User.objects.count() == 3


def test_he_changes_his_words_and_withdraws_and_the_gm_is_told_so_at_his_old_form(cast):
    misa = applicant(cast)
    assert "Saved." in form_of(cast, misa).send(text="Second thoughts").text
    assert "Second thoughts" in desk_of(cast).text
    old = answer_form(cast, misa)
    home = misa.post(page_of(cast, "apply/"), {"withdraw": "1", "csrfmiddlewaretoken": misa.token()})
    assert "Your application is withdrawn." in home.text
    assert "has been withdrawn" in old.send("accept").text
    assert cast.seat(3).user is None


def test_two_applicants_cannot_get_one_seat_and_the_gms_answer_is_kept(cast):
    misa, rem = applicant(cast), applicant(cast, "Rem")
    late = answer_form(cast, rem)
    answer_form(cast, misa).send("accept")
    page = late.send("accept", reason="Glad to have you")
    assert "no longer free" in page.text
    assert page.form_with("reason")["reason"].strip() == "Glad to have you"


def test_one_who_knows_another_seats_secrets_is_not_seated(cast):
    cast.begin()
    for person, seat in ((cast.player, 1), (cast.rival, 2)):
        person.get(f"{cast.url}seats/{seat}/resign/").form().send()
    form_of(cast, cast.player).send(text=WORDS)
    for seat in (2, ""):
        assert "knows its secrets" in answer_form(cast, cast.player).send("accept", seat=seat).text
    answer_form(cast, cast.player).send("accept", seat=1)
    assert (cast.seat(1).user, cast.seat(1).bot) == (cast.player.user, False)


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("gm.games.applications.MAX_APPLICATIONS", "1 applications are waiting"),
        ("gm.accounts.guests.MAX_GUESTS", "at most 1 new applicants"),
        ("gm.web.throttling.GuestRate.most", "from one address"),
    ],
)
def test_past_a_limit_no_account_is_made(cast, monkeypatch, limit, words):
    monkeypatch.setattr("gm.web.throttling.GuestRate.cache", LocMemCache(limit, {}))
    monkeypatch.setattr(limit, 1)
    applicant(cast)
    page = form_of(cast, cast.anonymous).send(text=WORDS, username="Rem", password=PASSWORD)
    assert words in page.text
    assert WORDS in page.html
    assert not User.objects.named("Rem")


def test_declined_and_forgotten_guests_make_room_for_new_ones(cast, monkeypatch, time_machine):
    def guests():
        return set(User.objects.filter(guest=True).values_list("username", flat=True))

    monkeypatch.setattr("gm.accounts.guests.MAX_GUESTS", 2)
    applicant(cast, "Waits")
    answer_form(cast, applicant(cast, "Declined")).send("decline")
    applicant(cast, "Third")
    assert guests() == {"Waits", "Third"}
    time_machine.move_to(Application.objects.last().created_at + timedelta(days=31))
    applicant(cast, "Later")
    assert guests() == {"Later"}
