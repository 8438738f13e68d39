"""Both Mafia games, each read in two worlds that differ in every secret. SECRECY_SEEDS=3 reads far more."""

from contextlib import suppress
from random import Random

import pytest

from mafia.rules.roles import BAZPORS, SPORT
from tests.support.secrecy.mafia_games import Mafia
from tests.support.secrecy.mafia_staging import READERS, STATES, moments, take_seat
from tests.support.secrecy.mafia_twins import SECRETS
from tests.support.secrecy.probes import EXCUSED, Reader, open_routes
from tests.support.secrecy.staging import SEEDS, OverTooSoon, Table, undone
from tests.support.secrecy.trial import Trial, shows_a_game

#: Who reads when, with seed 0. CI has no time for every reader at every moment.
BRIEFLY = {
    SPORT: {
        ("set-up", "being published"): "citizen",
        ("vote 1", "open"): "special",
        ("night 1", "open"): "black",
        ("victims_word 2", "closed"): "leaver",
    },
    BAZPORS: {
        ("night 1", "open"): "special",
        ("night 1", "being published"): "citizen",
        ("choice 2", "open"): "black leaver",
    },
}
#: Every page is read at one moment. At the others: his desk, the API, his export, notices and letters.
IN_FULL = ("night 1", "open")
AT_A_GLANCE = r"letters|PUT|GET (/(sport-mafia|bazpors)/\w+/\d+/|/notices/|/api/.*|.*/export/)$"
#: The choice is still among the pending orders when seed 0 reads it.
VARIED = {SPORT: {"roles", "shots", "checks"}, BAZPORS: set(SECRETS) - {"the bazpors's choice"}}


def read(table, phase, state, seed, only=""):
    """The routes that he reached, and the mutations that were tried."""
    trial, stage = Trial(table, seed), "s" if phase == "set-up" and not table.publishing else STATES[state]
    survey = trial.survey(
        Reader(table.players[table.number]), stage, thorough=False, only=only, typing=bool(seed)
    )
    try:
        trial.check([survey, trial.visit()])
    except AssertionError as error:
        error.add_note(f"Seat {table.number} read it while {phase} was {state}.")
        raise
    return survey.reached, {each.name for each in trial.mutations}


@pytest.mark.parametrize("variant", BRIEFLY)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_seat_reads_the_same_bytes_whatever_the_secrets(db, time_machine, variant, seed):
    if seed:
        read_widely(variant, seed, time_machine)
    else:
        read_briefly(variant, time_machine)


def read_briefly(variant, time_machine):
    table = Table(Mafia(variant), "plain", time_machine)
    due, reached, tried = dict(BRIEFLY[variant]), set(), set()
    for moment in moments(table, last_night=1, plain=True):
        if sort := due.pop(moment, None):
            assert take_seat(table, sort, Random(0))
            routes, names = read(table, *moment, seed=0, only="" if moment == IN_FULL else AT_A_GLANCE)
            reached, tried = reached | routes, tried | names
        if not due:
            break

    assert due == {}
    assert table.subject.varied >= VARIED[variant]
    assert tried >= {"cards and nights", "ready marks", "the mafia's room", "pending orders"}
    pages = {route for route in open_routes(variant, "o", "GET") if shows_a_game(route)} - set(EXCUSED)
    assert pages - {route for route, _method in reached} == set()


def read_widely(variant, seed, time_machine):
    """Every sort of seat at the moments that matter most, and some seat at a third of the others."""
    rng = Random(seed)
    night, name = rng.randint(1, 2), f"{variant} {seed}"
    most = {
        ("set-up", "being published"),
        ("introduction 0", "open"),
        (f"vote {night}", "open"),
        *((f"night {night}", state) for state in STATES),
        *((f"choice {night + 1}", state) for state in STATES),
    }
    name = next(
        each for each in (f"{name} {n}" for n in range(9)) if lasts(variant, each, night, time_machine)
    )
    table = Table(Mafia(variant), name, time_machine)
    for moment in moments(table, night, plain=False):
        for sort in READERS if moment in most else rng.sample(list(READERS), rng.random() < 1 / 3):
            if take_seat(table, sort, rng):
                read(table, *moment, seed)


def lasts(variant, name, night, time_machine):
    with undone(), suppress(OverTooSoon):
        return list(moments(Table(Mafia(variant), name, time_machine), night, plain=False))
    return False
