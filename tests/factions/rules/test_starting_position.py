"""Rulings on the set-up, and rulings that depend on each other in any turn."""

from itertools import permutations

import pytest

from dice import Dice
from factions.replay.history import History
from factions.replay.story import Story
from factions.rules.game import DeathNote
from factions.rules.rulings.spelling import check_spelling
from factions.rules.world import Lead, Settings, World
from factions.wording.refusals import word_problem
from gm.contract.rules import Refused
from tests.support.factions.house_table import HOUSE_TABLE
from tests.support.factions.positions import order, position

RULES = DeathNote()
FOUNDINGS = {
    1: {"name": "Sect", "kind": "sect", "roster": {"follower": 1, "analyst": 2}, "carrier": "follower"},
    2: {"name": "Clan", "kind": "mafia", "roster": {"bandit": 3}},
}
EMPTY = World(Settings(classes=HOUSE_TABLE))
OX = {"do": "add_characters", "faction": "Clan", "class": "fighter", "code": "Ox", "name": "Ivan Bull"}
CRIME = {"do": "crime", "offence": "murder", "victim": "Baker", "culprits": ["Ox"]}


def resolved(start, *rulings, sent=None):
    outcome = RULES.resolve(
        start, sent or ({} if start.turn else FOUNDINGS), rulings, Dice("s", [], start.turn)
    )
    return outcome, RULES.after(start, outcome.snapshot)


DRAWN = resolved(EMPTY)[1]
CARRIER, ANALYST, _OTHER, BANDIT, SECOND, THIRD = DRAWN.characters
any_turn = pytest.mark.parametrize("start", [EMPTY, DRAWN], ids=["set-up", "turn 1"])


def lead(what, about, value="", **rest):
    return {"do": "lead", "faction": "Sect", "what": what, "about": about, "value": value, **rest}


def line(code, new_code="", new_name="", what="character"):
    return {"what": what, "code": code, "new_code": new_code, "new_name": new_name}


def rename(*lines):
    return {"do": "rename", "changes": lines}


def kill(code, what="character"):
    return {"do": "kill", "what": what, "code": code}


def heard(outcome, seat):
    return [each["code"] for each in outcome.reports[seat] if each["code"] != "founded"]


@any_turn
@pytest.mark.parametrize("confirmed", [False, True])
@pytest.mark.parametrize(
    "said", [("name", "Ox", "Ivan Bull"), ("culprit", "Baker", "Ox"), ("murder", "Baker"), ("suspect", "Ox")]
)
def test_a_true_lead_is_true_wherever_it_stands_among_the_rulings(start, said, confirmed):
    for place in range(3):
        rulings = [OX, CRIME]
        rulings.insert(place, lead(*said, confirmed=confirmed))
        outcome, world = resolved(start, *rulings)
        assert (outcome.void, [each.lie for each in world.leads]) == ({}, [False])
        assert "lie" not in [event["code"] for event in outcome.log]


@any_turn
def test_a_lead_that_a_later_ruling_makes_false_is_a_lie_or_if_confirmed_is_not_given(start):
    moved = {"do": "move", "what": "character", "code": BANDIT, "to": "Sect"}
    said = lead("faction", BANDIT, "Clan")
    outcome, world = resolved(start, said, said, said | {"confirmed": True}, moved)
    assert ([each.lie for each in world.leads], outcome.void[2].code) == ([True, True], "confirmed_lie")
    assert [each["code"] for each in outcome.log if each["code"] in ("lead", "lie")] == ["lead", "lie"] * 2


def test_a_placeholder_leaves_no_trace_and_his_notebook_is_simply_with_another():
    outcome, world = resolved(EMPTY, kill(CARRIER))
    assert CARRIER not in repr((outcome.snapshot, outcome.reports, outcome.log))
    assert heard(outcome, 1) == ["start"]
    assert outcome.reports[1][-1]["data"]["carriers"] == [each.carrier for each in world.notebooks.values()]


@pytest.mark.parametrize(
    "naming",
    [
        CRIME | {"victim": BANDIT, "culprits": [ANALYST]},
        CRIME | {"culprits": [BANDIT]},
        lead("suspect", BANDIT),
    ],
)
def test_a_dead_man_whom_the_set_up_names_stays_but_his_death_is_no_news_and_no_first_blood(naming):
    for rulings in permutations([naming, kill(BANDIT)]):
        outcome, world = resolved(EMPTY, *rulings)
        assert (outcome.void, world.characters[BANDIT].alive, heard(outcome, 2)) == ({}, False, ["start"])
        assert BANDIT not in repr(outcome.reports[2])
        assert Story(History([(outcome.snapshot, outcome.log)])).moments() == []


def test_the_first_report_tells_of_captives_and_notebooks_only_as_they_end_up():
    capture, (number,) = {"do": "capture", "holder": "Sect"}, DRAWN.notebooks
    outcome, _world = resolved(
        EMPTY,
        capture | {"code": BANDIT},
        capture | {"code": SECOND},
        {"do": "free", "what": "character", "code": BANDIT},
        kill(number, "notebook"),
        {"do": "add_notebook", "to": THIRD, "hidden": True, "code": "Red"},
        rename(line(THIRD, "Ox"), line("Red", "Blue", what="notebook")),
    )
    assert heard(outcome, 1) == ["start", "prisoner_taken", "lead", "lead"]
    assert [each["data"] for each in outcome.reports[2][-2:]] == [
        {"code": SECOND},
        {"notebook": "Blue", "keeper": "Ox", "hidden": True},
    ]
    assert Story(History([(outcome.snapshot, outcome.log)])).moments() == []


@any_turn
def test_a_stale_line_of_a_rename_is_named_and_the_others_hold(start):
    lines = [line("Ox", "Elk"), line(BANDIT, "Colt"), line(SECOND, THIRD), line(ANALYST, SECOND)]
    outcome, world = resolved(start, rename(*lines))
    assert list(world.characters) == [code.replace(BANDIT, "Colt") for code in DRAWN.characters]
    assert word_problem(outcome.void[0]) == (
        "There is no Ox at that point of the turn. "
        f"This concerns only the renaming of Ox, {SECOND}, {ANALYST}."
    )


@any_turn
def test_codes_and_names_go_round_in_one_rename_and_a_notebook_stays_with_its_man(start):
    ring, people = (CARRIER, ANALYST, BANDIT), DRAWN.characters
    turned = dict(zip(ring, ring[1:] + ring[:1], strict=True))
    outcome, world = resolved(start, rename(*(line(old, new) for old, new in turned.items())))
    assert outcome.void == {}
    assert [world.bearer(turned[old]).name for old in ring] == [people[old].name for old in ring]
    assert sorted(world.codes()) == sorted(DRAWN.codes())
    assert [each.carrier for each in world.notebooks.values()] == [ANALYST]

    names = [people[code].name for code in (BANDIT, SECOND)]
    _outcome, world = resolved(start, rename(line(BANDIT, "", names[1]), line(SECOND, "", names[0])))
    assert [world.characters[code].name for code in (SECOND, BANDIT)] == names


def test_two_notebooks_swap_numbers_and_the_replay_follows_each():
    first, world = resolved(EMPTY, {"do": "add_notebook", "to": BANDIT, "code": "Red"})
    black, red = world.notebooks
    second, world = resolved(
        world, rename(line(black, red, what="notebook"), line(red, black, what="notebook"))
    )
    assert {label: each.carrier for label, each in world.notebooks.items()} == {red: CARRIER, black: BANDIT}
    histories = Story(History([(each.snapshot, each.log) for each in (first, second)])).notebook_histories
    assert [(each.notebook, [move.owner for move in each.moves]) for each in histories] == [
        (red, ["Sect"]),
        (black, ["Clan"]),
    ]


def test_in_the_set_up_a_capture_follows_the_man_through_a_swap_and_the_gms_lead_stays_with_the_code():
    capture = {"do": "capture", "code": BANDIT, "holder": "Sect"}
    said = lead("name", ANALYST, DRAWN.characters[BANDIT].name)
    outcome, world = resolved(EMPTY, capture, said, rename(line(BANDIT, ANALYST), line(ANALYST, BANDIT)))
    assert [(each.code, each.faction) for each in world.captives("Sect")] == [(ANALYST, "Clan")]
    assert [(each.what, each.about, each.lie) for each in world.leads] == [
        ("faction", ANALYST, False),
        ("name", ANALYST, False),
    ]
    assert [each["data"].get("code") or each["data"]["about"] for each in outcome.reports[1][3:]] == [
        ANALYST
    ] * 3


def test_after_the_set_up_a_code_that_evidence_names_does_not_go_to_another():
    start = DRAWN.copy()
    start.leads.append(Lead("Sect", 0, "informer", "suspect", BANDIT))
    outcome, world = resolved(start, rename(line(BANDIT, SECOND), line(SECOND, BANDIT)))
    assert (outcome.void[0].code, world.characters) == ("in_evidence", start.characters)


def test_guards_and_the_receiver_stay_the_same_men_through_a_swap():
    start = position(Clan="Kid Crowbar", Sect="Shade")
    sent = {1: {"orders": [order("guard", "Crowbar", target="kid")], "receiver": "Kid"}}
    _outcome, world = resolved(start, rename(line("Kid", "Crowbar"), line("Crowbar", "Kid")), sent=sent)
    clan = world.factions["Clan"]
    assert (clan.kept[0]["by"], clan.kept[0]["target"], clan.receiver) == (["Kid"], "Crowbar", "Crowbar")


SPELLED = position(Clan="Kid", Sect="Owl Shield", carrier="Owl")


@pytest.mark.parametrize(
    ("ruling", "why", "path"),
    [
        (OX | {"code": "\u3164"}, "invisible", ("code",)),
        (OX | {"name": "\u2800\u0301"}, "invisible", ("name",)),
        (OX | {"code": "OwI"}, "look_alike", ("code",)),
        (OX | {"name": "ReaI Kid"}, "look_alike", ("name",)),
        ({"do": "add_sponsors", "faction": "Clan", "code": "Ow|"}, "look_alike", ("code",)),
        ({"do": "add_notebook", "to": "Kid", "code": "BIack"}, "look_alike", ("code",)),
        (CRIME | {"victim": "\u3164"}, "invisible", ("victim",)),
        (lead("culprit", "Baker", "OwI"), "look_alike", ("value",)),
        (rename(line("Kid", "Colt"), line("Owl", "CoIt")), "look_alike", ("changes", 1, "new_code")),
        (rename(line("Kid", new_name="\uffa0")), "invisible", ("changes", 0, "new_name")),
    ],
)
def test_a_code_or_name_that_cannot_be_seen_or_passes_for_another_is_refused(ruling, why, path):
    with pytest.raises(Refused) as refused:
        check_spelling(ruling, SPELLED)
    assert [(each.code, each.path) for each in refused.value.problems] == [(why, path)]


def test_a_spelling_can_be_mended_and_a_stored_look_alike_still_resolves():
    check_spelling(rename(line("Owl", "OwI"), line("Kid", "shield"), line("Shield", "Kid")), SPELLED)
    outcome, world = resolved(SPELLED, OX | {"code": "OwI", "name": "\u3164"})
    assert (outcome.void, world.characters["OwI"].name) == ({}, "\u3164")


@pytest.mark.parametrize(("was", "now"), [(None, 5), (9, 6), (9, None), (3, 3)])
def test_a_turn_limit_may_be_this_turn_a_later_one_none_or_what_it_was(was, now):
    assert RULES.check_settings(World(Settings(turn_limit=was), turn=5), {"turn_limit": now}) is None


@pytest.mark.parametrize("was", [None, 3, 9])
def test_a_turn_limit_in_the_past_is_refused_at_its_field(was):
    with pytest.raises(Refused) as refused:
        RULES.check_settings(World(Settings(turn_limit=was), turn=5), {"turn_limit": 4})
    (problem,) = refused.value.problems
    assert (problem.path, word_problem(problem)) == (
        ("turn_limit",),
        "The game is already in turn 5. Pick that turn or a later one.",
    )
