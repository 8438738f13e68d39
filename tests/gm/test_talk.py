"""Threads: who reads and writes where, unread marks, and Markdown."""

import pytest

from gm.markdown import markdown
from gm.services import seating
from gm.views import talk
from tests.gm.pages import Browser
from tests.gm.table import CLAN, account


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
    cast.send(3, CLAN | {"name": "The GM"})
    cast.begin()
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


@pytest.mark.parametrize("key", ["2-1", "1-1", "01", "1-9", "1-", "1-all", "nobody"])
def test_a_thread_has_one_address(playing, key):
    assert playing.player.get(playing.talk(key)).status == 404


def test_opening_a_thread_with_nobody_is_refused(playing):
    assert playing.player.get(playing.talk()).form().send("1").alerts == 1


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
        "Apples22 unread messages 2 messages",
    ]
    assert "unread" in playing.rival.get(playing.talk("1-2", 2)).ids
    assert "unread" not in playing.rival.get(playing.talk("1-2", 2)).ids
    assert unread(playing.rival) == ["1 unread message"]


def test_the_gm_lists_every_thread_but_is_called_only_to_those_addressed_to_him(playing):
    for key in ("1-2", "1"):
        say(playing.player, playing.talk(key), "Hello")
    assert playing.gm.get(playing.talk(seat=None)).texts("a", "name") == [
        "Everybody",
        "Apples",
        "Apples, Docks",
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


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**a** *b* ~~c~~\n`<d>`", "<strong>a</strong> <em>b</em> <s>c</s><br>\n<code>&lt;d&gt;</code>"),
        ("<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"),
        ("<img src=x onerror=alert(1)>", "&lt;img src=x onerror=alert(1)&gt;"),
        ("[a](javascript:alert(1))", "[a](javascript:alert(1))"),
        ("[a](data:image/png;base64,AAAA)", '<a rel="nofollow noopener noreferrer">a</a>'),
        ("[a](https://a.test)", '<a href="https://a.test" rel="nofollow noopener noreferrer">a</a>'),
        ("![a](https://a.test)", '!<a href="https://a.test" rel="nofollow noopener noreferrer">a</a>'),
        ("[Owl]: dead", "[Owl]: dead"),
    ],
)
def test_markdown_is_sanitised_and_swallows_no_words(typed, shown):
    assert markdown(typed) == f"<p>{shown}</p>\n"
