"""What a scenario cannot show: who speaks when, what is offered and told, and rulings in mid-phase."""

from collections import Counter

import pytest

from dice import Dice
from gm.contract.rules import Refused, end_ruling
from mafia.rules.game import Mafia
from mafia.rules.roles import BAZPORS, LINE_UPS, SPORT
from tests.support.mafia.seated import Seated

KILL_TWO = {seat: {"shot": 2} for seat in (8, 9, 10)}


def refusal(game, seat, content, others=()):
    with pytest.raises(Refused) as raised:
        game.rules.accept(game.state, seat, content, others)
    return raised.value.problems[0].code


def voting(*nominees, **settings):
    """On day 2."""
    game = Seated(**settings).play().play()
    return game.play({seat: {"nominate": nominee} for seat, nominee in enumerate(nominees, 1)})


def test_the_deal_follows_the_dice_and_gives_every_seat_every_card_about_as_often():
    rules, dons = Mafia(SPORT), Counter()
    names = {seat: {"name": str(seat)} for seat in range(1, 11)}
    for salt in range(300):
        outcome = rules.resolve(rules.opening({}), names, [], Dice("secret", [str(salt)], 0))
        ranked = sorted(rules.rolls(outcome.log), key=lambda roll: roll.faces, reverse=True)
        roles = [outcome.snapshot["players"][str(roll.key[1])]["role"] for roll in ranked]
        assert tuple(roles) == LINE_UPS[SPORT][10]
        dons[ranked[0].key[1]] += 1
    # Chi-square with 9 degrees of freedom, at 0.1%.
    assert sum((dons[seat] - 30) ** 2 / 30 for seat in names) < 27.9


def test_each_day_opens_with_the_next_living_seat():
    game = Seated(speeches="in_turn")
    assert [game.last.next_phase.actors, game.play().last.next_phase.actors] == [[1], [2]]
    game.until("night").play(KILL_TWO)
    assert (game.state.step, game.last.next_phase.actors) == ("victims_word", [2])
    assert game.play().state.speakers == [3, 4, 5, 6, 7, 8, 9, 10, 1]


def test_nominations_count_in_the_order_posted_and_a_nominee_is_not_offered_again():
    game, posts = Seated(), {}
    for seat, nominee in ((9, 4), (2, 7)):
        posts[seat] = game.rules.accept(game.state, seat, {"nominate": nominee}, list(posts.values())).public
    assert refusal(game, 1, {"speech": "Him", "nominate": 4}, list(posts.values())) == "nominated"
    assert game.play(posts).state.candidates == [4, 7]


@pytest.mark.parametrize(
    ("seat", "content", "code"),
    [
        (1, {"shot": 2}, "not_offered"),
        (8, {"shot": True}, "not_a_choice"),
        (8, {"shot": "2"}, "not_a_choice"),
        (8, {"shot": 11}, "not_a_choice"),
        (8, {"don": 1}, "not_offered"),
        (8, {"speech": "Psst"}, "not_offered"),
    ],
)
def test_only_what_is_offered_is_accepted(seat, content, code):
    assert refusal(Seated().play(), seat, content) == code


def test_the_mafia_take_one_action_and_only_their_decider_does():
    game = Seated(BAZPORS).until("night")
    assert refusal(game, 1, {"shot": 4, "guess": {"seat": 4, "role": "doctor"}}) == "one_action"
    assert refusal(game, 2, {"shot": 4}) == "not_offered"
    assert set(game.rule("disqualify", 1).view(2).options) == {"shot", "guess"}


def test_the_third_foul_costs_one_speech_but_not_the_nomination():
    game = Seated().foul(3, 3, 3)
    assert refusal(game, 3, {"speech": "Listen"}) == "muted"
    assert game.play({3: {"speech": "", "nominate": 5}}).told("nominated") == [{"seat": 3, "nominee": 5}]
    assert game.until("speeches").state.muted == []


def test_a_third_foul_in_his_own_minute_costs_tomorrows_speech():
    game = Seated(speeches="in_turn").foul(1, 1, 1)
    assert (game.last.next_phase.actors, game.state.muted) == ([1], [])
    assert game.until("night").play().state.muted == [1]


def test_a_pardon_gives_the_speech_back():
    game = Seated().foul(3, 3, 3).rule("pardon", 3)
    assert (game.state.muted, game.state.players[3].fouls) == ([], 2)
    assert game.rule("pardon", 4).last.void[1].code == "no_foul"


def test_a_grave_offence_disqualifies_with_no_last_word():
    game = Seated().foul(3, offence="oath")
    assert (game.state.players[3].exit.cause, game.state.step, 3 in game.state.speakers) == (
        "disqualified",
        "speeches",
        False,
    )


def test_a_foul_ends_a_last_word_only_if_it_is_the_speakers():
    game = voting(5)
    assert [game.foul(6).state.step, game.foul(5).state.step] == ["last_word", "night"]


def test_a_ruling_keeps_what_was_posted_and_leaves_the_floor_to_one_who_only_nominated():
    game = Seated().foul(9, sent={1: {"speech": "Hello"}, 2: {"nominate": 5}})
    assert (game.told("speech", 7)[0]["text"], game.state.speakers[0]) == ("Hello", 2)
    assert (game.state.candidates, set(game.view(2).options)) == ([5], {"speech"})


def test_a_vote_goes_on_without_a_nominee_who_is_disqualified():
    game = voting(4, 5, 6).rule("disqualify", 6)
    assert (game.state.step, game.rules.salvage(game.state, 1, {"vote": 6})) == ("vote", {})
    assert game.play({1: {"vote": 4}}).state.players[5].exit.cause == "vote"


def test_the_last_nominee_left_in_mid_vote_leaves_unless_the_removal_cancels_it():
    assert voting(4, 5).rule("disqualify", 5).state.speakers == [4]
    game = voting(4, 5, removal_cancels_vote=True).rule("disqualify", 5)
    assert (game.state.step, 4 in game.state.living, game.state.vote_cancelled) == ("night", True, False)


def test_a_removal_that_decides_the_game_ends_it_in_mid_vote():
    game = voting(4, 5).rule("disqualify", 8, 9, 10, 1, sent={1: {"vote": 4}})
    assert (game.last.next_phase, game.state.winner, game.last.void[4].code) == (None, "town", "over")
    assert game.state.living == [1, 2, 3, 4, 5, 6, 7]


def test_a_draw_in_mid_vote_removes_nobody_and_the_gm_can_name_no_winner():
    assert voting(4, 5).play({}, end_ruling([1])).last.void[0].code == "only_a_draw"
    game = voting(4, 5).play({1: {"vote": 4}}, end_ruling([]))
    assert (game.state.winner, len(game.state.living)) == ("draw", 10)


def test_suspects_defend_twice_in_turn_and_the_choice_is_held_though_the_bazpors_is_dead():
    game = Seated(BAZPORS, speeches="in_turn").until("night").play({6: {"suspects": [9, 2]}, 1: {"shot": 6}})
    phases = [game.last.next_phase, *(game.play().last.next_phase for _phase in range(5))]
    assert [phase.actors for phase in phases[:4]] == [[2], [9], [2], [9]]
    assert (phases[4].name, phases[4].waits_for, phases[4].public_marks) == (
        "choice 2",
        game.state.living,
        False,
    )
    assert phases[5].actors == [1, 3, 4, 5, 7, 8, 10]


def test_only_the_special_vote_shows_a_card_and_not_that_of_the_linked_seat():
    game = (
        Seated(BAZPORS).until("night").play({6: {"suspects": [7, 9]}, 7: {"link": 2}}).until("special_vote")
    )
    game.play({1: {"vote": 7}})
    assert game.state.living == [1, 3, 4, 5, 6, 8, 9, 10]
    assert {seen.seat: seen.role for seen in game.view(10).seats if seen.team} == {
        7: "mohaghegh",
        10: "citizen",
    }


def test_a_convert_is_told_at_dawn_and_meets_the_living_mafia_at_nightfall():
    game = Seated(BAZPORS).until("night").play({1: {"trade": {"give": 3, "target": 9}}})

    def known(seat):
        return [seen.seat for seen in game.view(seat).seats if seen.team == "mafia"]

    assert (game.told("turned", 9), game.told("turned", 1)) == ([{"seat": 9}], [])
    assert [known(9), known(1), game.view(9).uses_left] == [[9], [1, 2, 3], {}]
    game.until("night")
    assert [known(9), known(1), known(3)] == [[1, 2, 9], [1, 2, 3, 9], [1, 2, 3]]


def test_a_saved_night_is_told_just_as_one_without_a_shot():
    """Field fault 21."""
    saved = Seated(BAZPORS).until("night").play({1: {"shot": 9}, 5: {"doctor": 9}})
    assert saved.last.reports[9] == Seated(BAZPORS).until("night").play().last.reports[9]
    assert saved.told("dawn", 9) == [{"left": []}]


def test_the_town_wins_when_the_last_of_both_teams_leave_together():
    """Field fault 19."""
    game = Seated(BAZPORS, size=12).rule("disqualify", 1, 3, 11, 4, 5, 6, 8, 9).until("night")
    game.play({2: {"shot": 7}, 7: {"link": 10}, 12: {"sniper": 2}})
    assert (game.state.living, game.state.winner) == ([12], "town")
    game = Seated(BAZPORS, size=12).rule("disqualify", 1, 3, 11, 4, 5, 6, 8, 9, 10).until("night")
    game.play({2: {"shot": 7}, 7: {"link": 12}, 12: {"sniper": 2}})
    assert (game.state.living, game.state.winner) == ([], "town")
