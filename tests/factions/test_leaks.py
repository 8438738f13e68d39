"""The GM's own words, and the warning that they give away a secret."""

import pytest

from factions.advice.mentions import Text
from tests.support.cast import run_sweep


@pytest.fixture
def reviewing(playing):
    playing.page("request/").form().send(text="May I rob twice?")
    playing.close()
    return playing


def publish(cast, **prose):
    return cast.review().form("/publish/1/").send(**{f"prose-{key}": text for key, text in prose.items()})


def test_news_notes_and_answers_reach_their_readers_alone(reviewing):
    publish(reviewing, all="It rained.", **{"2": "For the clan.", "answer-1": "Only once."})
    sect, clan = (
        who.get(f"{reviewing.url}seats/{n}/reports/1/").text
        for n, who in ((1, reviewing.player), (2, reviewing.rival))
    )
    texts = ("It rained.", "For the clan.", "Only once.")
    assert [(text in sect, text in clan) for text in texts] == [(True, True), (False, True), (True, False)]


@pytest.mark.parametrize("key", ["all", "1", "answer-1"])
@pytest.mark.parametrize("part", ["code", "name"])
def test_a_secret_in_the_words_stops_publishing_once_and_says_who_would_learn_it(reviewing, key, part):
    secret = getattr(reviewing.world.members("Docks")[0], part)
    page = publish(reviewing, **{key: f"They saw **{secret.upper()}** at night."})
    assert (reviewing.turn.status, f"{secret} is new to Apples." in page.text) == ("review", True)
    page.form("/publish/1/").send()
    assert reviewing.turn.number == 2


def test_a_warning_that_was_seen_does_not_cover_a_second_secret(reviewing):
    first, second, *_others = reviewing.world.members("Docks")
    publish(reviewing, all=first.code)
    publish(reviewing, all=f"{first.code} and {second.name}")
    assert reviewing.turn.status == "review"


def test_what_the_reader_knows_brings_no_warning(reviewing):
    told, own, *_others = reviewing.world.members("Docks")
    reviewing.tell("suspect", told.code)
    publish(reviewing, all=f"{told.code} of Docks was seen.", **{"2": own.name})
    assert reviewing.turn.number == 2


@pytest.mark.parametrize(
    ("secret", "text", "named"),
    [
        ("Серая Сова 12", "Следили за Серой Совой 12 до утра", True),
        ("Пётр Ветров", "письмо Петру Ветрову", True),
        ("Grey Owl 12", "grey-owl-12's hat", True),
        ("Grey Owl 12", "#GreyOwl12", True),
        ("Grey Owl 12", "an owl, grey, 12 of them", False),
        ("Ox", "an ox in a box", False),
    ],
)
def test_a_code_or_name_is_found_however_it_is_declined_or_typed(secret, text, named):
    assert Text(text).names(secret) == named


def test_a_turn_with_words_that_were_held_back_does_not_publish_itself(reviewing):
    publish(reviewing, all=reviewing.world.members("Docks")[0].name)
    reviewing.change(auto_publish=True)
    run_sweep()
    assert reviewing.turn.status == "review"


def test_words_that_another_gm_has_saved_meanwhile_are_shown_before_they_are_replaced(reviewing):
    stale = reviewing.review().form("/publish/1/")
    reviewing.review().form("/publish/1/").send("1", **{"prose-all": "His news"})
    page = stale.send(**{"prose-all": "My news"})
    assert ("His news" in page.text, reviewing.turn.prose) == (True, {"all": "His news"})
    page.form("/publish/1/").send()
    assert reviewing.seat(1).reports.get(turn__number=1).news == "My news"
