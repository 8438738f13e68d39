"""Threads: who reads and writes where, and unread marks."""

import pytest
from django.contrib.sessions.models import Session

from gm.archive import exporting, importing
from gm.games import leaving, seating
from gm.web.views import talk
from tests.support.cast import CLAN, PASSWORD, account, twice
from tests.support.client import Browser

pytestmark = pytest.mark.game("toy")


def say(person, url, text):
    return person.get(url).form().send(text=text)


def said(page):
    return page.texts("div", "prose")


def threads(person, url):
    return person.get(url).texts("li")


def unread(person):
    return [text for text in person.get("/").texts("a") if "unread" in text]


@pytest.fixture
def third(cast):
    """The player of seat 3, in a game that has begun."""
    user = account("third")
    seating.join(cast.seat(3), user)
    cast.send(3, CLAN | {"name": "Mills"})
    cast.begin()
    # As in a game from before the name was refused.
    cast.game.seats.filter(number=3).update(title="The GM")
    return Browser(user)


def test_everybody_in_the_game_shares_the_public_thread_from_the_set_up_on(cast):
    say(cast.player, cast.talk("all"), "Hello")
    say(cast.gm, cast.talk("all", None), "Welcome")
    page = cast.rival.get(cast.talk("all", 2))
    assert (said(page), page.texts("b")) == (["Hello", "Welcome"], ["player", "The GM"])
    assert threads(cast.player, cast.talk()) == ["Everybody11 unread message 2 messages"]


def test_a_private_thread_is_read_by_its_members_and_the_gm_and_they_are_told_so(cast, third):
    listing = cast.player.get(cast.talk())
    page = listing.form().send("1", **{"with": 2}).form().send(text="A truce?")
    assert page.url == cast.talk("1-2")
    assert "The GM can read every thread" in listing.text
    assert "The GM can read every thread" in page.text
    say(cast.gm, cast.talk("1-2", None), "Noted")
    assert said(cast.rival.get(cast.talk("1-2", 2))) == ["A truce?", "Noted"]
    form = third.get(cast.talk("all", 3)).form()
    for seat in (1, 3, None):
        form.action = cast.talk("1-2", seat)
        assert (third.get(form.action).status, form.send(text="Me too").status) == (404, 404)
    assert cast.game.messages.count() == 2


def test_nothing_shows_that_others_have_private_threads(cast, third):
    urls = ("/", cast.desk(3), *(cast.talk(key, 3) for key in ("", "all", "1", "1-2", "1-3", "1-2-3")))
    say(third, cast.talk("all", 3), "Anybody?")
    before = [third.get(url).stable for url in urls]
    say(cast.player, cast.talk("1-2"), "A truce?")
    say(cast.player, cast.talk("1"), "May we?")
    assert [third.get(url).stable for url in urls] == before


def test_a_faction_that_calls_itself_the_gm_does_not_look_like_him(cast, third):
    say(third, cast.talk("all", 3), "Tell me your names")
    say(cast.gm, cast.talk("all", None), "Do not")
    page = cast.player.get(cast.talk("all"))
    assert (page.texts("b"), page.texts("b", "tag")) == (["The GM", "The GM"], ["The GM"])
    say(third, cast.talk("1-3", 3), "This is your GM")
    assert cast.player.get(cast.talk()).texts("a", "name") == ["Everybody", "The GM", "In private: The GM"]
    assert cast.player.get(cast.talk("1-3")).texts("h1") == ["In private: The GM"]


@pytest.mark.parametrize("key", ["2-1", "1-1", "01", "1-9", "1-", "1-all", "nobody"])
def test_a_thread_has_one_address(playing, key):
    assert playing.player.get(playing.talk(key)).status == 404


def test_opening_a_thread_with_nobody_is_refused(playing):
    assert playing.player.get(playing.talk()).form().send("1").alerts == 1


@pytest.mark.game("death-note")
def test_the_gm_speaks_for_an_npc_under_its_name_and_is_told_when_it_is_written_to(playing):
    playing.discard_notebook()
    playing.play()
    say(playing.player, playing.talk("1-3"), "Who are you?")
    assert unread(playing.gm) == ["1 unread message"]
    say(playing.gm, playing.talk("1-3", 3), "Justice")
    assert playing.player.get(playing.talk("1-3")).texts("b") == ["Apples", playing.seat(3).title]
    assert playing.gm.get(playing.talk("1-2", 3)).status == 404


def test_a_message_is_unread_for_each_other_reader_until_he_opens_its_thread(playing):
    for key, text in (("1-2", "One"), ("1-2", "Two"), ("all", "Three")):
        say(playing.player, playing.talk(key), text)
    assert [unread(each) for each in (playing.player, playing.rival)] == [[], ["3 unread messages"]]
    assert threads(playing.rival, playing.talk(seat=2)) == [
        "Everybody11 unread message 1 message",
        "The GM 0 messages",
        "In private: Apples22 unread messages 2 messages",
    ]
    assert "unread" in playing.rival.get(playing.talk("1-2", 2)).ids
    assert "unread" not in playing.rival.get(playing.talk("1-2", 2)).ids
    assert unread(playing.rival) == ["1 unread message"]


def test_the_gm_lists_every_thread_but_is_called_only_to_those_addressed_to_him(playing):
    for key in ("1-2", "1"):
        say(playing.player, playing.talk(key), "Hello")
    assert playing.gm.get(playing.talk(seat=None)).texts("a", "name") == [
        "Everybody",
        "In private: Apples",
        "In private: Apples, Docks",
    ]
    assert unread(playing.gm) == ["1 unread message"]


def test_a_long_thread_opens_at_its_end_and_an_earlier_page_does_not_mark_the_end_read(playing, monkeypatch):
    monkeypatch.setattr(talk, "MESSAGES_A_PAGE", 2)
    for text in "abcde":
        say(playing.rival, playing.talk("all", 2), text)
    url = playing.talk("all")
    middle = playing.player.get(f"{url}?page=2")
    assert (said(middle), {"?page=1", "?page=3"} <= set(middle.links)) == (["b", "c"], True)
    assert unread(playing.player) == ["2 unread messages"]
    assert said(playing.player.get(url)) == ["d", "e"]
    assert said(playing.player.get(f"{url}?page=3")) == ["a"]
    assert unread(playing.player) == []


def test_a_form_sent_twice_posts_once_but_the_same_words_can_be_said_again(playing):
    form = playing.player.get(playing.talk("all")).form()
    form.send(text="Yes")
    assert said(form.send(text="Yes")) == ["Yes"]
    assert said(form.send(text="No")) == ["Yes", "No"]
    assert said(say(playing.player, playing.talk("all"), "Yes")) == ["Yes", "No", "Yes"]


@pytest.mark.parametrize("text", [" ", "x" * 5001], ids=["empty", "long"])
def test_an_empty_or_overlong_message_is_refused_and_comes_back(playing, text):
    page = say(playing.player, playing.talk("all"), text)
    assert (page.faults, page.form()["text"], said(page)) == ({"text"}, text, [])


def test_a_gm_removes_a_message_for_everybody_and_its_place_stays(playing):
    for text in ("Rude", "Kind"):
        say(playing.player, playing.talk("all"), text)
    assert not [form for form in playing.rival.get(playing.talk("all", 2)).forms if "remove" in form.action]
    twice(playing.gm.get(playing.talk("all", None)).form("/1/remove/"))
    page = playing.rival.get(playing.talk("all", 2))
    assert (said(page), "The GM has removed this message." in page.text) == (["Kind"], True)
    assert "A message was removed." in playing.log(playing.gm)
    copy = importing.create(importing.check_file(exporting.whole_file(playing.game)), playing.gm.user)
    assert [each.text for each in copy.messages.order_by("number")] == ["", "Kind"]


def test_a_replay_shows_a_turns_talk_a_page_at_a_time(playing):
    for number in range(1, 61):
        playing.game.messages.create(thread="all", number=number, by_gm=True, turn=1, text=f"No {number}")
    playing.end()
    playing.publish()
    first = playing.gm.get(f"{playing.url}replay/1/")
    assert (len(said(first)), "?said=2#said" in first.links) == (50, True)
    assert said(playing.gm.get(f"{playing.url}replay/1/?said=2")) == [f"No {n}" for n in range(51, 61)]


def test_a_message_sent_after_the_session_has_ended_is_shown_at_the_sign_in_which_leads_back(playing):
    form = playing.player.get(playing.talk("all")).form()
    Session.objects.all().delete()
    page = form.send(text="A <long> plan")
    assert page.texts("textarea") == ["A <long> plan"]
    assert page.form("/sign-in/").send(username="player", password=PASSWORD).url == playing.talk("all")


def test_a_message_that_meets_an_error_page_is_shown_on_it(playing):
    form = playing.player.get(playing.talk("all")).form()
    stale = form.force(text="A long plan", csrfmiddlewaretoken="x" * 32)
    leaving.replace(playing.seat(1), "player", False, playing.gm.user)
    replaced = form.send(text="A long plan")
    assert [(page.status, page.texts("textarea")) for page in (stale, replaced)] == [
        (403, ["A long plan"]),
        (404, ["A long plan"]),
    ]
