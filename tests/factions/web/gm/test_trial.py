"""“Try these rules”. The games are played by the real process, at a moment that the test chooses."""

import subprocess
import sys
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from factions import KEY, trials
from factions.models import Trial
from factions.rules.world import KINDS, Settings
from factions.simulator import child
from factions.simulator.match import Match
from factions.simulator.scores import Score, score
from factions.web.gm import trial
from gm.models import Game
from tests.support.client import committing

NEW = f"/new/{KEY}/"
#: One game of these takes minutes.
SLOW = {"rules-start_coins": 100_000, "rules-informers": False, "rules-turn_limit": 100, "trial-sect": 4}


@pytest.fixture
def begun(monkeypatch):
    """The arguments of `trials.run` for each trial that was begun."""
    calls = []
    monkeypatch.setattr(trials, "_in_background", lambda *arguments: calls.append(arguments))
    monkeypatch.setattr(trial, "MAX_TRIAL_GAMES", 3)
    return calls


def tried(person, url=NEW, **typed):
    return person.get(url).form_with("trial-sect").send("trial", **typed)


def progress(page):
    return page.form_with("trial-sect").send("progress")


def age(seconds):
    earlier = timezone.now() - timedelta(seconds=seconds)
    Trial.objects.update(started_at=earlier, stored_at=earlier)


def test_it_plays_what_is_typed_saves_nothing_and_loses_nothing(cast, begun):
    typed = {"title": "Snow", "rules-bandit_price": 33, "rules-loot": 7, "rules-informers_from": 2}
    typed |= {"rules-rulebook_text": "Be kind.", "trial-sect": 2, "trial-police": 0}
    page = tried(cast.gm, **typed)
    assert "Games played: 0 of 3" in page.text
    trials.run(*begun[0])
    page = progress(page)

    job = begun[0][1]
    rules = job.settings
    assert (rules.classes["bandit"].price, rules.loot, rules.informers_from) == (33, 7, 2)
    assert (job.kinds, rules.turn_limit) == (("sect", "mafia", "sect"), 40)
    scores = [score(Match(f"1 {number}", rules, job.kinds).turns()) for number in (1, 2, 3)]
    assert [Score(*each) for each in Trial.objects.get().scores] == scores
    written = sum(each.deaths["notebook"] for each in scores)
    share = round(100 * written / sum(sum(each.deaths.values()) for each in scores))
    assert f"Notebook {share}% {written} Fight" in page.text
    assert "Games played: 3 of 3" in page.text and "data-running" not in page.html
    form = page.form_with("trial-sect")
    assert {name: form[name].strip() for name in typed} == {name: str(each) for name, each in typed.items()}
    assert Game.objects.count() == 1


def test_the_settings_and_an_amendment_can_be_tried_and_stay_unsaved(cast, begun):
    tried(cast.gm, f"{cast.url}settings/", **{"rules-loot": 7})
    cast.begin()
    age(5)
    before = Game.objects.get().settings
    tried(cast.gm, f"/{KEY}/{cast.slug}/gm/amend/", **{"rules-loot": 8})
    assert [job.settings.loot for _trial, job in begun] == [7, 8]
    assert (Game.objects.get().settings, before["loot"]) == (before, 20)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"rules-bandit_price": "dear"}, "Correct what is marked"),
        ({"trial-sect": 0, "trial-mafia": 0, "trial-police": 2}, "at least one that is not police"),
        ({"rules-start_coins": 1}, "Kira sect: under these rules such a faction can buy nobody"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_the_cause(cast, begun, typed, cause):
    assert (cause in tried(cast.gm, **typed).text, begun) == (True, [])


def test_an_account_has_one_place_and_the_site_two(cast, begun):
    tried(cast.gm)
    assert not tried(cast.gm).alerts
    assert "only just begun" in tried(cast.gm, **{"rules-loot": 7}).text
    age(5)
    tried(cast.gm, **{"rules-loot": 7})
    assert (len(begun), Trial.objects.count()) == (2, 1)
    for person in (cast.player, cast.rival):
        page = tried(person)
    assert ("The bots are busy" in page.text, len(begun)) == (True, 3)
    trials.run(*begun[1])
    assert (tried(cast.rival).alerts, len(begun)) == (0, 4)


def test_only_its_owner_sees_a_trial(cast, begun):
    tried(cast.gm)
    url = f"/{KEY}/trial/?key={Trial.objects.get().key}"
    assert ["Games played" in person.get(url).html for person in (cast.gm, cast.player)] == [True, False]


def test_a_game_that_is_too_slow_is_cut_off(cast, begun, monkeypatch):
    monkeypatch.setattr(trials, "MAX_TRIAL_SECONDS", 1)
    page = tried(cast.gm, **SLOW)
    trials.run(*begun[0])
    assert "The time ran out before one game was over" in progress(page).text


def test_a_trial_that_was_replaced_stops_and_leaves_the_new_one_alone(cast, begun):
    tried(cast.gm, **SLOW)
    age(5)
    tried(cast.gm)
    trials.run(*begun[0])
    assert [(each.running, each.scores) for each in Trial.objects.all()] == [(True, [])]


def test_a_trial_that_went_down_with_the_server_says_so_and_can_be_begun_again(cast, begun):
    page = tried(cast.gm)
    age(60)
    assert "The trial broke off" in progress(page).text
    assert ("broke off" in tried(cast.gm).text, len(begun)) == (False, 2)


def test_a_process_that_fails_frees_its_place(cast, begun):
    with committing():
        trials.start(cast.gm.user, child.Job(Settings(), ("sect", "no such kind"), 1))
    trials.run(*begun[0])
    assert [(each.running, each.failed) for each in Trial.objects.all()] == [(False, True)]


def test_the_process_ends_when_the_server_is_gone():
    job = child.Job(replace(Settings(), turn_limit=40), KINDS, 1_000_000)
    line = child.JOB.dump_json(job) + b"\n"
    ended = subprocess.run(
        [sys.executable, "-m", child.__name__], input=line, capture_output=True, timeout=60
    )
    assert (ended.returncode, ended.stderr) == (1, b"")
