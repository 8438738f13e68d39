"""The guide of the first hunt, in the simulator."""

from random import Random
from statistics import fmean

import pytest

from factions.advice.dossier import Dossier
from factions.advice.guide import case_of, next_step, with_step
from factions.advice.statements import Statement
from factions.rules.plan import Plan
from factions.rules.view import view_of
from factions.simulator.scores import score
from factions.wording.guide import advise
from gm.wording.text import plain
from tests.support.factions.first_hunt import hunt, obedient

ROBBED = Statement(1, "gather", "robbery", "Victim")
RUMOUR = Statement(1, "gather", "notebook", "Nobody", grade="unconfirmed")
CULPRIT = Statement(2, "inquest", "culprit", "Victim", "Owl")
DOUBTED = Statement(2, "inquest", "culprit", "Victim", "Crow", "unconfirmed")
NAMED = Statement(3, "find_name", "name", "Owl", "Ann Lee")
MISNAMED = Statement(3, "find_name", "name", "Owl", "Bo Ray", "unconfirmed")
IN_VAIN = Statement(4, "write", "name_failed", "", "Bo Ray")


@pytest.fixture(scope="module")
def view():
    world = next(hunt(0).turns()).result.world
    return view_of(world, next(iter(world.factions)))


def test_whoever_follows_the_guide_writes_the_name_in_about_five_turns():
    scores = [score(hunt(seed).turns()) for seed in range(30)]
    assert {(each.winner, each.deaths["notebook"]) for each in scores} == {("sect", 1)}
    assert 4 < fmean(each.turns for each in scores) < 5.5


def test_it_leads_on_from_wherever_a_player_has_wandered():
    def wandering(view, reports, dice):
        if view.turn > 6 or rng.random() < 0.4:
            return obedient(view, reports, dice)
        own, book = rng.choice(view.free), view.notebooks[0]
        heard = [text for lead in view.leads for text in (lead.about, lead.value) if text]
        whims = [{"do": do, "target": code} for do in ("inquest", "find_name") for code in (own.code, *heard)]
        order = rng.choice([{"do": "hide", "notebook": book.id}, {"do": "gather"}, rng.choice(whims)])
        return Plan.model_validate({"orders": [order | {"by": [book.carrier or own.code]}]})

    rng = Random(0)
    assert {score(hunt(seed, wandering).turns()).deaths["notebook"] for seed in range(20)} == {1}


@pytest.mark.parametrize(
    ("heard", "tried", "do", "said"),
    [
        ([], True, "gather", "A quiet night"),
        ([RUMOUR], True, "gather", "Only a rumour"),
        ([ROBBED, RUMOUR], False, "inquest", "Never mind the talk of a notebook"),
        ([ROBBED], True, "inquest", "found nobody"),
        ([ROBBED, DOUBTED], True, "inquest", "gave Crow, unconfirmed"),
        ([ROBBED, CULPRIT._replace(grade="hearsay")], False, "inquest", "victim is Victim"),
        ([ROBBED, DOUBTED, CULPRIT], False, "find_name", "The culprit is Owl"),
        ([ROBBED, CULPRIT], True, "find_name", "Nobody would tell you"),
        ([ROBBED, CULPRIT, MISNAMED], False, "write", "Owl may be Bo Ray"),
        ([ROBBED, CULPRIT, MISNAMED, IN_VAIN], True, "find_name", "Bo Ray was a lie"),
        ([ROBBED, CULPRIT, MISNAMED, NAMED], False, "write", "Owl is really Ann Lee"),
        ([ROBBED, CULPRIT, MISNAMED, NAMED, IN_VAIN], False, "write", "Bo Ray was a lie. Owl is really"),
    ],
)
def test_it_explains_a_failed_roll_and_a_lie(view, heard, tried, do, said):
    case = case_of(view, Dossier(heard, {}))
    step = next_step(view, case)
    assert step.do == do
    assert said in " ".join(map(plain, advise(case, step, tried).sentences))


def test_it_never_sets_him_on_one_of_his_own(view):
    own = CULPRIT._replace(value=view.free[0].code)
    assert case_of(view, Dossier([ROBBED, own], {})).suspect == ""


def test_his_own_orders_stay_unless_the_step_needs_their_people(view):
    carrier = view.notebooks[0].carrier
    plan = {"orders": [{"do": "rob", "by": [carrier]}], "receiver": ""}
    given = []
    for heard in ([ROBBED], [ROBBED, CULPRIT, NAMED]):
        case = case_of(view, Dossier(heard, {}))
        orders, replaced = with_step(view, case, next_step(view, case), plan)
        given.append(([order["do"] for order in orders], replaced))
    assert given == [(["rob", "inquest", "inquest"], False), (["write"], True)]
