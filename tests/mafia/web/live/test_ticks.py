"""What is ticked at a live table outlasts every way of leaving its screen. No script runs here."""

import pytest

from mafia.rules.roles import BAZPORS
from tests.support.mafia.live_moments import SEVEN, STALE, at_night, at_the_best_move, at_the_vote, standing
from tests.support.mafia.moderator import Moderator, press

pytestmark = pytest.mark.django_db

UNFINISHED = "Not entered yet."


def tally(gm):
    return gm.page.texts("dt")


@pytest.mark.parametrize(
    "leave",
    [
        lambda gm: gm.follow("vote-1.3", seats=SEVEN),
        lambda gm: gm.follow("table/?at=vote-1.2", seats=SEVEN).next(),
        lambda gm: gm.follow("/roles/", seats=SEVEN).follow("table/?at=").next(),
        lambda gm: gm.follow("/rule/", seats=SEVEN).follow("table/?at=").next(),
        lambda gm: gm.foul(9, seats=SEVEN).next(),
        lambda gm: gm.foul(9, seats=SEVEN).back().next(),
        lambda gm: gm.follow("vote-1.3").follow("vote-1.2").follow("vote-1.3", seats=SEVEN),
    ],
    ids=["a tab", "its own tab", "the roles", "a ruling", "a foul", "a foul undone", "after a look ahead"],
)
def test_seven_hands_are_counted_however_their_screen_is_left(leave):
    gm = leave(at_the_vote())
    assert gm.ticked == {"seats": ["2", "9", "10"]}
    assert tally(gm.next()) == ["2 Fox 7", "3 Lynx 3"]
    gm.check_record()


def test_back_keeps_the_hands_of_the_screen_that_it_leaves_and_never_undoes_those_of_another():
    gm = Moderator(BAZPORS).until("accusations-1").follow("accusations-1.3").back(seats=[4, 5, 6, 7]).back()
    assert gm.at == "accusations-1.1.accuse"
    assert tally(gm.follow("accusations-1.10").next())[0] == "3 Lynx 4"


def test_undo_takes_back_the_ticks_on_the_screen_before_anything_else():
    gm = at_the_vote()
    before = standing(gm)
    assert (gm.back(seats=SEVEN).at, gm.ticked, standing(gm)) == ("vote-1.2.vote", {}, before)
    assert gm.back().at == "speeches-1-10.speech.nominate"


def test_the_last_nominee_gets_the_rest_and_his_pad_stays_as_it_was_left():
    gm = at_the_vote().hands([1, 2, 3, 4]).follow("vote-1.2", seats=[5]).reload()
    assert "3 6" in gm.page.texts("button", "chip")
    assert gm.follow("vote-1.3").ticked == {"seats": ["5"]}
    assert gm.follow("vote-1.2", seats=[]).follow("vote-1.3").ticked == {}
    assert tally(gm.next()) == ["2 Fox 4", "3 Lynx 6"]


def test_suspects_and_a_trade_outlast_a_tab_and_a_ruling():
    gm = at_night("mafia").follow("mafia.trade").follow("night-1.bazpors", give=3, target=9)
    gm.follow("/rule/", seats=[2, 8])
    gm.page = gm.page.form().send("disqualify", seat=10)
    assert gm.ticked == {"seats": ["2", "8"]}
    assert "summons two suspects: 2 Fox, 8 Heron." in gm.next().next().page.text
    assert gm.state.mafia == [1, 2, 9]


def test_one_suspect_of_two_waits_for_the_other_and_the_night_cannot_end_over_him():
    gm = at_night("bazpors").follow("/roles/", seats=[2]).follow("table/?at=")
    assert (gm.ticked, UNFINISHED in gm.page.text) == ({"seats": ["2"]}, True)
    assert gm.rule("disqualify", 10).reload().ticked == {"seats": ["2"]}
    assert UNFINISHED in " ".join(gm.follow("night-1.dawn").page.texts("a", "chip"))
    assert (gm.next().at, gm.state.step) == ("night-1.bazpors.suspects", "night")
    assert "Pick exactly 2" in gm.page.text
    assert "summons two suspects: 2 Fox, 8 Heron." in gm.next(seats=[2, 8]).next().page.text


@pytest.mark.parametrize("ticked", [{"seat": 4}, {"seat": 4, "role": "detective"}], ids=["half", "whole"])
def test_a_stray_guess_can_be_unticked_or_replaced_by_a_shot(ticked):
    gm = at_night("mafia").follow("mafia.guess").follow("mafia.shot", **ticked).follow("mafia.guess")
    assert gm.ticked == {name: [str(value)] for name, value in ticked.items()}
    assert "radio" not in gm.page.html
    gm.next(seat=[], role=[])
    assert "Nato" not in gm.follow("night-1.dawn").page.text

    gm.follow("night-1.mafia").follow("mafia.guess").follow("mafia.shot", **ticked).pick(9).next()
    assert gm.follow("night-1.dawn").next().state.living == [1, 2, 3, 4, 5, 6, 7, 8, 10]
    assert gm.state.uses_left("guess") == 1


def test_a_look_at_another_action_keeps_the_shot_and_next_stops_at_half_a_trade():
    gm = at_night("mafia").pick(9).follow("mafia.guess").next().follow("night-1.mafia").follow("mafia.trade")
    assert "Pick one in each row." in gm.next(give=[2, 3], target=9).page.text
    assert gm.follow("mafia.shot", give=2, target=[]).next().at == "night-1.mafia.trade"
    assert "Shot: 9 Viper" in gm.next(give=[]).follow("night-1.dawn").page.text


def test_a_best_move_outlasts_a_foul_and_can_still_be_changed():
    gm = at_the_best_move().foul(4, seats=[8, 9])
    assert (gm.ticked, gm.state.players[4].fouls) == ({"seats": ["8", "9"]}, 1)
    assert gm.foul(5, seats=[8, 9, 2]).ticked == {"seats": ["2", "8", "9"]}
    assert gm.next(seats=[8, 9, 10]).state.players[1].best_move == [8, 9, 10]
    gm.check_record()


def test_a_best_move_stands_when_a_foul_ends_the_last_word():
    gm = at_the_best_move().foul(1, seats=[8, 9, 10])
    assert (gm.state.step, gm.state.players[1].best_move) == ("speeches", [8, 9, 10])
    assert gm.back().ticked == {"seats": ["8", "9", "10"]}


def test_a_nomination_can_be_changed_after_any_ruling_that_leaves_him_the_floor():
    gm = Moderator().until("speeches-1-1").pick(5)
    before = standing(gm)
    gm.foul(1).foul(4).rule("disqualify", 6)
    assert "Nominated: 5 Crow." in gm.page.text
    gm.check_record()
    assert gm.pick(7).next().state.candidates == [7]
    assert gm.follow("/roles/").page.text.count("nominates") == 1
    gm.check_record()
    gm.follow("table/?at=")
    for _step in range(5):
        gm.back()
    assert standing(gm) == before
    assert gm.foul(4).pick("none").next().state.candidates == []


@pytest.mark.parametrize(("removed", "candidates"), [(1, [5]), (5, [])], ids=["the speaker", "the nominee"])
def test_a_nomination_is_on_record_when_one_of_the_two_is_disqualified(removed, candidates):
    gm = Moderator().until("speeches-1-1").pick(5).foul(4).rule("disqualify", removed)
    assert ("1 Owl nominates 5 Crow." in gm.page.text, gm.state.candidates) == (True, candidates)
    gm.check_record()


def test_a_foul_or_a_tab_that_is_sent_twice_with_its_ticks_counts_once():
    for gm, ticked in ((at_the_vote(), SEVEN), (at_the_best_move(), [8, 9, 10])):
        form = gm.form
        assert [press(form, "foul", 4, seats=ticked).alerts for _twice in range(2)] == [0, 0]
        assert gm.state.players[4].fouls == 1
    form, tab = at_the_vote().form, "vote-1.3.vote"
    address = f"{form.action.partition('?')[0]}?at={tab}"
    assert [press(form, "go", address, seats=SEVEN).alerts for _twice in range(2)] == [0, 0]


def test_an_old_page_keeps_its_ticks_but_puts_none_over_newer_ones():
    gm = at_the_vote()
    old = gm.form
    gm.foul(4)
    gm.page = old.send("next", seats=SEVEN)
    assert ("only its ticks were kept" in gm.page.text, len(gm.ticked["seats"])) == (True, 7)
    tab = next(address for name, address in old.buttons if name == "go" and "vote-1.3" in address)
    for sent in (old.send("next", seats=[1]), press(old, "go", tab, seats=[1]), press(old, "foul", 5)):
        assert (STALE in sent.text, len(sent.form_with("seats").values["seats"])) == (True, 7)


def test_what_the_script_leaves_in_a_cookie_is_entered_by_the_next_page_and_junk_is_dropped():
    gm = at_the_vote()
    cookies = gm.browser.client.cookies
    cookies["ticks-2"] = f"at={gm.at}&basis={gm.form['basis']}&seats=1&seats=4&seats=x"
    cookies["ticks-3"], cookies["ticks-junk"] = "at=vote-1.3.vote&basis=old&seats=1", "%&=;"
    gm.page = gm.browser.get(f"{gm.url}?at=vote-1.3.vote")
    assert [cookie.value for name, cookie in cookies.items() if name.startswith("ticks")] == ["", "", ""]
    assert tally(gm.next()) == ["2 Fox 2", "3 Lynx 8"]


def test_a_button_leads_nowhere_but_to_the_table():
    gm = at_the_vote()
    assert gm.form.force(go="/games/").url == gm.url
