"""Death Note games, each read in two worlds that differ in every secret. SECRECY_SEEDS=50 plays more."""

from contextlib import suppress
from random import Random

import pytest
from django.conf import settings
from django.db import transaction

from gm.models import User
from gm.models.games import LESSON
from tests.support.secrecy.death_note import DeathNote
from tests.support.secrecy.probes import EXCUSED, Probe, Reader, Survey, guesses, open_routes
from tests.support.secrecy.staging import (
    MOMENTS,
    SEEDS,
    OverTooSoon,
    Table,
    closed,
    resigned,
    solo,
    turn_open,
)
from tests.support.secrecy.trial import FEW, Trial, shows_a_game

SUBJECTS = {"death-note": DeathNote()}
#: At these two moments together, every mutation has something to change.
IDLE = {turn_open: {"an unpublished draft"}, closed: {"pending orders"}}

pytestmark = [pytest.mark.parametrize("subject", SUBJECTS), pytest.mark.parametrize("seed", SEEDS)]


def stage(subject, moment, seed, time_machine):
    """After a random number of turns, or fewer if the game does not last so long."""
    name = f"{moment.__name__} {seed}"
    most = Random(name).randint(2, 9) if seed else 3 if moment is turn_open else 1
    for turns in range(most, 0, -1):
        with suppress(OverTooSoon), transaction.atomic():
            table = Table(SUBJECTS[subject], name, time_machine, solo=moment is solo)
            moment(table, turns)
            return Trial(table, seed)
    raise OverTooSoon


@pytest.mark.parametrize("moment", MOMENTS, ids=lambda moment: moment.__name__)
def test_a_player_reads_the_same_bytes_whatever_the_secrets(db, time_machine, subject, moment, seed):
    trial, thorough = stage(subject, moment, seed, time_machine), bool(seed) or moment is turn_open
    survey = trial.survey(Reader(trial.table.players[trial.table.number]), MOMENTS[moment], thorough)

    trial.check([survey, *([] if moment is solo else [trial.visit()])])

    assert trial.idle == IDLE.get(moment, trial.idle)
    due = {
        (route, method)
        for method in (("GET", "POST") if thorough else ("GET",))
        for route in open_routes(subject, MOMENTS[moment], method)
        if route not in EXCUSED and (thorough or shows_a_game(route))
    }
    assert due - survey.reached == set()


def test_the_guide_of_the_first_hunt_says_the_same_whatever_the_secrets(db, time_machine, subject, seed):
    table = Table(SUBJECTS[subject], f"hunt {seed}", time_machine, solo=True, level=LESSON)
    player = Reader(table.players[table.number])
    desk = table.seat(table.number).get_absolute_url()
    table.resolve()
    for _turn in range(2):
        player.get(desk).form("/guide/").send().form("/guide/").send("turn")
    trial, survey = Trial(table, seed), Survey(player, Random(seed))
    # Those two need a second rival.
    trial.mutations = [each for each in trial.mutations if each.name not in ("captives", "private threads")]
    with trial.world(trial.mutations):
        survey.ask(Probe(desk))
        survey.ask(survey.fill(player.get(desk).form("/guide/"), [""]))
    assert all(b'class="guide"' in answer for _probe, answer in survey.answers)

    trial.check([survey])


def test_field_fault_10_people_with_no_seat_read_the_same_bytes_whatever_any_faction_has(
    db, time_machine, subject, seed
):
    """One who has resigned, an outsider, and a visitor with the link to the free seat."""
    trial, rng = stage(subject, resigned, seed, time_machine), Random(seed)
    table = trial.table
    free = table.game.seats.get(user=None, number__in=table.players)
    invitation = Probe(free.invitation.link.removeprefix(settings.BASE_URL))
    people = (table.players[free.number], User.objects.create_user("outsider"), None)
    surveys = [Survey(Reader(user), rng) for user in people]
    with trial.world(trial.mutations):
        tried = [probe for route, probe in guesses(table, rng, free.number).items() if shows_a_game(route)]
        for survey in surveys:
            for probe in (
                Probe("/"),
                Probe("/notices/"),
                invitation,
                *(tried if seed else rng.sample(tried, FEW)),
            ):
                survey.ask(probe)
            assert (invitation.route, "GET") in survey.reached
        surveys[0].read_letters()

    trial.check(surveys)
