"""Seeded random games, under random settings and rulings. MAFIA_SEEDS plays more of them."""

import json
import os
import random
from functools import cache
from typing import get_args

import pytest
from django.utils import translation

from dice import Dice
from gm.contract.rules import INTERRUPT, Refused
from mafia.rules.game import Mafia, phase_of
from mafia.rules.roles import LINE_UPS, SPORT, Cause
from mafia.rules.rulings import GRAVE, MINOR
from mafia.rules.settings import KEYS, Settings
from mafia.rules.state import Answer
from mafia.rules.steps import STEPS
from mafia.rules.view import offered, with_posts
from mafia.wording.events import Narrator
from mafia.wording.terms import word_phase
from tests.support.mafia.players import choose
from tests.support.mafia.seated import DICE

SEEDS = range(int(os.environ.get("MAFIA_SEEDS", 25)))
#: Far more phases than a game of these players takes.
LONGEST = 3000
JUNK = [None, True, 0, -1, 99, 2.0, "", "3", [], [1, 1], [[1]], {}, {"seat": 1}, {"give": [], "target": {}}]

pytestmark = pytest.mark.parametrize("variant", LINE_UPS)


def random_settings(variant, rng):
    choices = {key: get_args(Settings.model_fields[key].annotation) for key in KEYS[variant]}
    chosen = {key: rng.choice(values) for key, values in choices.items() if values}
    chosen["speeches"] = rng.choice(["together", "together", "in_turn"])
    flags = {"removal_cancels_vote": rng.random() < 0.3} if variant == SPORT else {}
    return chosen | flags | {"draw_after": rng.choice([0, 0, 1, 3])}


def send(rules, state, rng):
    sent, split = {}, rng.random() < 0.6
    for place, seat in enumerate(phase_of(state).actors):
        posts = [each for each in sent.values() if "place" in each]
        content = choose(offered(with_posts(state, posts), seat), rng)
        if split and state.variant == SPORT and state.step in ("vote", "revote"):
            content = {"vote": state.candidates[place % 2]}
        sent[seat] = rules.accept(state, seat, content, posts).content
    return sent


def call(state, rng):
    seat = rng.choice(list(state.players))
    fouls = [{"do": "foul", "seat": seat % 3 + 1, "offence": rng.choice([*MINOR * 4, *GRAVE])}] * 8
    return rng.choice([{"do": "disqualify", "seat": seat}, {"do": "pardon", "seat": seat}, *fouls])


@cache
def game(variant, seed):
    """Each phase's state, submissions and outcome."""
    rng, rules = random.Random(f"{variant} {seed}"), Mafia(variant)
    state = rules.opening(random_settings(variant, rng))
    names = {seat: {"name": f"<P{seat}>"} for seat in range(1, rng.choice(list(LINE_UPS[variant])) + 1)}
    outcome, phases = rules.resolve(state, names, [], Dice(str(seed), (), 0)), []
    while outcome.next_phase:
        assert len(phases) < LONGEST
        state = rules.after(state, json.loads(json.dumps(outcome.snapshot)))
        sent = send(rules, state, rng)
        rulings = [*[INTERRUPT][: rng.randrange(2)], call(state, rng)] if rng.random() < 0.2 else []
        outcome = rules.resolve(state, sent, rulings, DICE)
        phases.append((state, sent, outcome))
    return phases


def phases(variant):
    return [phase for seed in SEEDS for phase in game(variant, seed)]


def a_few_of_each_step(variant, most):
    by_step = {step: [each for each in phases(variant) if each[0].step == step] for step in STEPS[variant]}
    assert all(by_step.values())
    rng, most = random.Random(0), most * len(SEEDS) // 25
    return [phase for found in by_step.values() for phase in rng.sample(found, min(most, len(found)))]


def assert_goes_on_or_has_ended(rules, before, outcome):
    state = rules.after(before, outcome.snapshot)
    living = [each for each in state.players.values() if not each.exit]
    mafia = sum(each.team == "mafia" for each in living)
    decided = "town" if not mafia else "mafia" if mafia >= len(living) - mafia else None
    assert state.winner == decided or (state.winner, decided) == ("draw", None)
    assert set(state.living) <= set(before.living)
    assert (outcome.next_phase is None) == bool(state.winner)
    if phase := outcome.next_phase:
        assert phase.actors and word_phase(phase.name)
        gone = {seat for seat in phase.actors if state.players[seat].exit}
        assert not gone or state.step in ("last_word", "victims_word")
        assert not any(state.players[seat].disqualified for seat in phase.actors)
        assert set(state.candidates) <= set(state.living)
    return state


def test_every_game_ends_and_victory_is_declared_as_soon_as_it_is_there(variant):
    for state, _sent, outcome in phases(variant):
        assert_goes_on_or_has_ended(Mafia(variant), state, outcome)
    assert {game(variant, seed)[-1][2].snapshot["winner"] for seed in SEEDS} == {"town", "mafia", "draw"}


@pytest.mark.parametrize("interrupt", [[INTERRUPT], []], ids=["in mid-phase", "in review"])
def test_any_seat_can_be_disqualified_in_any_phase(variant, interrupt):
    """Field fault 20. The phase after it is played too, with what was sent before."""
    rules = Mafia(variant)
    for state, sent, _outcome in a_few_of_each_step(variant, 3):
        for seat in state.players:
            outcome = rules.resolve(state, sent, [*interrupt, {"do": "disqualify", "seat": seat}], DICE)
            after = assert_goes_on_or_has_ended(rules, state, outcome)
            assert after.players[seat].disqualified or after.winner
            if not after.winner:
                assert_goes_on_or_has_ended(rules, after, rules.resolve(after, sent, [], DICE))


def test_what_a_leaver_sends_changes_nothing(variant):
    """Field fault 19."""
    rules, tried = Mafia(variant), 0
    for state, sent, _outcome in a_few_of_each_step(variant, 10):
        ghosts = {seat: max(sent.values(), key=len) for seat in state.players if seat not in sent}
        tried += len(ghosts)
        plain, haunted = (rules.resolve(state, each, [], DICE) for each in (sent, sent | ghosts))
        assert (haunted.snapshot, haunted.reports) == (plain.snapshot, plain.reports)
    assert tried


def test_junk_is_refused_and_never_breaks_a_phase(variant):
    rules = Mafia(variant)
    for state, sent, _outcome in a_few_of_each_step(variant, 2):
        askers = {key: each for each in sent for key in offered(state, each)}
        for key, seat in askers.items():
            for junk in JUNK:
                try:
                    rules.accept(state, seat, {key: junk}, [])
                except Refused as refused:
                    assert refused.problems[0].path == (key,)
                    assert rules.salvage(state, seat, {key: junk}).get(key) != junk
                else:
                    assert junk is None or junk is True or key in ("speech", "accuse")
                assert_goes_on_or_has_ended(rules, state, rules.resolve(state, {seat: {key: junk}}, [], DICE))


def twin(state, viewer, rng):
    """The same state but for all that the viewer cannot know."""
    other, own = state.model_copy(deep=True), state.players[viewer]
    # One who is in the mafia's room knows who is not.
    confers = bool(own.allies and not own.exit)
    hidden = [
        player
        for seat, player in other.players.items()
        if seat != viewer and seat not in own.allies and player.shown == "none"
        if not (confers and player.team == "mafia")
    ]
    cards = [(player.role, player.dealt, player.allies) for player in hidden]
    for player, card in zip(hidden, rng.sample(cards, len(cards)), strict=True):
        player.role, player.dealt, player.allies = card
        player.answers = [Answer(night=1, target=viewer, found=True)]
        if player.exit:
            player.exit.cause = rng.choice(get_args(Cause))
    mine = {"sniper": ["sniper"], "doctor": ["self_save"], "bazpors": ["suspects"]}.get(own.role, [])
    for ability in {"guess", "trade", "sniper", "self_save", "suspects"} - {
        *mine,
        *["guess", "trade"] * confers,
    }:
        other.used[ability] = 1 - min(1, other.used.get(ability, 0))
    other.link = rng.choice(state.living)
    return other


def test_a_view_and_a_phase_do_not_depend_on_what_the_seat_cannot_know(variant):
    """The phase's part is field fault 21."""
    rules, rng = Mafia(variant), random.Random(1)
    for state, _sent, _outcome in a_few_of_each_step(variant, 6):
        for seat in state.players:
            other = twin(state, seat, rng)
            # Such a game would be over.
            if other.mafia:
                assert (rules.view(other, seat), phase_of(other)) == (
                    rules.view(state, seat),
                    phase_of(state),
                )


def test_a_report_holds_a_role_only_for_its_holder_the_mafia_a_shown_card_and_the_end(variant):
    own = {"answer", "turned", "given_back"}
    never = {"exit", "action", "shots", "choice", "roll", "void", "rejected"}
    for state, _sent, outcome in phases(variant):
        for seat, report in outcome.reports.items():
            for event in report:
                assert event["code"] not in never
                assert event["code"] not in own or event["data"]["seat"] == seat
                assert event["code"] not in ("met", "decided") or seat in state.mafia
                assert event["to"] in ("all", [seat])


@pytest.mark.parametrize("language", ["en", "ru", "fa"])
def test_every_event_has_words_in_which_a_name_stays_text(variant, language):
    events = {
        (
            event["code"],
            *(str(event["data"].get(key)) for key in ("why", "key", "result", "how", "step")),
        ): event
        for _table, _sent, outcome in phases(variant)
        for event in outcome.log
    }
    with translation.override(language):
        lines = Narrator({seat: f"<P{seat}>" for seat in range(1, 14)}).lines(events.values())
    assert len(lines) > 25
    assert [line for line in lines if "<P" in line.text or not line.text] == []
