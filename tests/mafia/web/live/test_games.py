"""Both games at a live table, through the moderator's screen."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from mafia.rules.roles import BAZPORS, SPORT
from mafia.wording.terms import ROLES
from tests.support.mafia.moderator import Moderator

pytestmark = pytest.mark.django_db


def names_a_role(page):
    return re.search(rf"\b({'|'.join(map(str, ROLES.values()))})\b", page.text, re.I)


def test_a_sport_game_from_the_deal_to_victory():
    gm = Moderator().until("introduction-0.mafia")
    assert "Awake: 8 Heron, 9 Viper, 10 Bear." in gm.page.text
    assert 'data-seconds="60"' in gm.page.html
    gm.until("speeches-1-1").pick(8).next().pick(3).pick(9).next().pick(1).pick("none")
    assert "Nominated: 8 Heron, 9 Viper." in gm.page.text
    assert not names_a_role(gm.page)

    gm.until("vote-1").hands([1, 2, 3, 4, 5])
    assert gm.form.options["seats"] == gm.form.values["seats"] == ["6", "7", "8", "9", "10"]
    assert "A tie: 8 Heron, 9 Viper." in gm.next().page.text
    assert 'data-seconds="30"' in gm.page.html
    gm.until("revote-1").hands([6, 7, 8, 9, 10]).next().hands([1, 2, 3, 4, 5, 6])
    assert "Voted out: 8 Heron, 9 Viper." in gm.page.text

    assert "Bear" not in gm.until("night-1").page.text
    gm.next().pick(2).next()
    assert gm.pick(1).page.texts("p", "answer") == ["Not the sheriff"]
    assert gm.pick(7).page.texts("p", "answer") == ["The sheriff"]
    assert gm.next().pick(10).page.texts("p", "answer") == ["Black"]
    assert "Left in the night: 2 Fox." in gm.next().next().page.text
    assert not names_a_role(gm.page)

    gm.next(seats=[8, 9])
    assert "Pick exactly 3 different seats" in gm.page.text
    assert gm.form.values["seats"] == ["8", "9"]
    gm.next(seats=[8, 9, 10]).pick(10).until("speeches-2-1").next()
    assert gm.page.texts("h1") == ["The town wins"]
    assert gm.state.players[2].best_move == [8, 9, 10]
    assert [answer.target for answer in gm.state.players[10].answers] == [7]
    gm.check_record()


def test_each_black_can_shoot_by_himself():
    gm = Moderator(first_day="no_vote").until("night-1.mafia").pick(1).follow("mafia.9").pick(2)
    assert "The shots miss." in gm.until("night-1.dawn").page.text
    gm.follow("night-1.mafia").follow("mafia.9").pick(1)
    assert "The shots kill 1 Owl." in gm.until("night-1.dawn").page.text


def test_the_site_shows_each_card_once_and_folded():
    gm = Moderator(BAZPORS, 13, deal="site")
    for seat, player in gm.state.players.items():
        assert f"Hand the phone to {seat} {player.name} Show my card" in gm.page.texts("summary")
        assert gm.page.texts("h2") == [player.role.capitalize()]
        assert '<details class="handover">' in gm.page.html
        assert not re.search(
            "|".join(ROLES), re.sub("<details.*</details>|<[^>]*>", "", gm.page.html, flags=re.S)
        )
        gm.next()
    assert gm.says == "Night falls. Everybody, close your eyes."


def calls_of_the_night(gm):
    said = []
    while gm.at.startswith("night"):
        said.append(gm.says)
        gm.next()
    return said


def test_a_bazpors_game_with_a_trade_and_an_interrogation():
    gm = Moderator(BAZPORS, 12).rule("disqualify", 10).until("accusations-1").hands([2, 3, 4, 5, 6], [1, 3])
    gm.until("vote-1")
    assert "1" not in gm.form.options["seats"]
    assert "Nobody got enough votes" in gm.hands([2, 3]).page.text

    gm.next().pick(2).next().pick(5).follow("mafia.trade").next(give=11)
    assert "Pick one in each row." in gm.page.text
    assert gm.next(target=9).pick(4).next().pick(2).page.texts("p", "answer") == ["Reads as town"]
    gm.follow("night-1.shayad").pick(5)
    assert gm.next().page.texts("p", "answer") == ["Reads as mafia"]
    assert "The sniper's bullet: 1 left" in gm.next().page.text
    gm.next().pick(5).next().next(seats=[2, 8])
    assert "let 9 Viper know that he is mafia now" in gm.page.text
    assert "summons two suspects: 2 Fox, 8 Heron." in gm.next().page.text
    assert "Viper" not in gm.page.text

    gm.until("choice-2.bazpors").pick(True).until("special_vote-2").hands([1, 4, 5], [3])
    assert "The card of 2 Fox is shown: nato." in gm.page.text
    assert (gm.state.living, gm.state.mafia) == ([1, 3, 4, 5, 6, 7, 8, 9, 12], [1, 3, 9])
    roles = gm.follow("/roles/").page.text
    assert "Trade: 0 left" in roles
    assert "Nato's guess: 1 left" not in roles
    assert "The doctor's saves of himself: 1 left" in roles
    gm.check_record()


def test_a_night_sounds_the_same_whoever_is_out_and_whatever_is_spent():
    gm = Moderator(BAZPORS).until("night-1")
    whole = calls_of_the_night(gm)
    assert len(whole) == 8
    assert "sniper" not in " ".join(whole)
    gm.back().back().next(seats=[9, 10]).next().until("choice-2.bazpors").pick(False).until("speeches-2")
    gm.rule("disqualify", 4).rule("disqualify", 3).until("night-2")
    assert "4 Hare is out. Pretend" in gm.until("night-2.detective").page.text
    assert "6 Wolf has no uses left. Pretend" in gm.until("night-2.bazpors").page.text
    assert calls_of_the_night(gm.follow("night-2.dusk")) == whole


def test_fouls_keep_the_floor_the_nomination_and_the_timer():
    gm = Moderator(SPORT).until("speeches-1-2").pick(5)
    gm.game.turns.update(opened_at=timezone.now() - timedelta(seconds=20))
    gm.page = gm.browser.get(gm.url)
    (timer,) = re.findall('data-timer="[^"]*"', gm.page.html)
    gm.rule("gestures", 3).rule("honestly", 3).rule("other", 3).rule("foreign", 2).rule("pardon", 2)
    assert gm.says == "2 Fox has the floor."
    assert timer in gm.page.html
    assert int(re.search(r'role="timer"[^>]*>(\d+)', gm.page.html)[1]) <= 40
    assert "Nominated: 5 Crow." in gm.page.text
    assert "That seat has no foul." in gm.rule("pardon", 2).page.text
    gm.follow("table/?at=").next()
    assert gm.says == "3 Lynx misses this speech for a third foul."
    assert "data-timer" not in gm.page.html

    gm.pick(6).until("vote-1").hands([1, 2, 3]).rule("oath", 3)
    assert gm.at == "vote-1.6.vote"
    assert gm.follow("vote-1.5").form.values["seats"] == ["1", "2"]
    assert gm.rule("end").page.texts("h1") == ["It is a draw"]
    gm.check_record()
