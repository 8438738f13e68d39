"""How a dossier falls into cases, and what is to be done next in each."""

from dataclasses import replace

import pytest

from factions.advice.cases import Casebook, Stage
from factions.rules.view import view_of
from factions.rules.world import Notebook
from tests.support.factions.knowing import knows, told, view, world

CULPRIT = told("culprit", "Cashier", "Rat", source="inquest")
DOUBTED = CULPRIT._replace(grade="unconfirmed")
NAME = told("name", "Rat", "Oleg")


@pytest.mark.parametrize(
    ("heard", "stage"),
    [
        ([], Stage.UNSOLVED),
        ([DOUBTED], Stage.NAMELESS),
        ([DOUBTED, told("not_found", "Rat")], Stage.UNSOLVED),
        ([CULPRIT, told("not_found", "Rat")], Stage.OVER),
        ([CULPRIT, NAME._replace(grade="unconfirmed")], Stage.DOUBTFUL),
        ([CULPRIT, NAME._replace(grade="unconfirmed"), told("name_failed", "", "Oleg")], Stage.NAMELESS),
        ([CULPRIT, NAME], Stage.NAMED),
        ([CULPRIT, NAME, told("dead", "Rat", grade="hearsay")], Stage.NAMED),
        ([CULPRIT, NAME, told("name_killed", "", "Oleg")], Stage.OVER),
        ([CULPRIT, NAME, told("name_failed", "", "Oleg")], Stage.OVER),
        ([CULPRIT, told("dead", "Rat"), told("culprit", "Cashier", "Crow")], Stage.NAMELESS),
        ([told("culprit", "Cashier", "Kid")], Stage.OVER),
    ],
)
def test_a_case_is_as_far_as_its_most_promising_suspect(heard, stage):
    (case,) = Casebook(view(), knows(told("robbery", "Cashier"), *heard)).cases()
    assert case.stage == stage


def test_a_rumour_comes_after_a_certain_crime_however_fresh_it_is():
    heard = knows(told("robbery", "Porter"), told("notebook", "Ghost", grade="unconfirmed", turn=5))
    assert [case.file.title for case in Casebook(view(), heard).cases()] == ["Porter", "Ghost"]


def test_open_cases_come_first_and_nobody_is_both_in_a_case_and_loose():
    closed = [told("culprit", "Baker", "Crow", turn=9), told("dead", "Crow", turn=9)]
    book = Casebook(
        view(), knows(*closed, told("robbery", "Porter", turn=5), CULPRIT, told("suspect", "Fox"))
    )
    assert [case.file.title for case in book.cases()] == ["Cashier", "Porter", "Baker"]
    assert [suspect.file.title for suspect in book.loose()] == ["Fox"]


@pytest.mark.parametrize(
    ("faction", "heard", "first"),
    [
        ("Sect", [], "find_name"),
        ("Sect", [NAME._replace(grade="unconfirmed")], "find_name"),
        ("Sect", [NAME], "write"),
        ("Clan", [NAME], "attack"),
        ("Squad", [], "attack"),
    ],
)
def test_a_hunt_ends_in_the_notebook_or_for_those_without_one_in_an_attack(faction, heard, first):
    book = Casebook(view_of(world(), faction), knows(CULPRIT, *heard))
    assert book.orders_about("suspect", "Rat")[0].do == first


def test_a_hidden_notebook_is_to_be_fetched_once_a_name_is_sure():
    hidden = replace(view(), notebooks=(Notebook("N1", "Sect", None, ("Kid",)),))
    books = (Casebook(hidden, knows(CULPRIT, *heard)) for heard in ([], [NAME]))
    assert [book.orders_about("suspect", "Rat")[0].do for book in books] == ["find_name", "retrieve"]


def test_only_a_sure_word_gives_a_suspect_his_colour_or_his_ribbon():
    rumours = [told("faction", "Rat", "Clan", grade="unconfirmed"), told("dead", "Rat", grade="hearsay")]
    for heard, looks in (
        (rumours, ("", "")),
        ([each._replace(grade="confirmed") for each in rumours], ("Clan", "dead")),
    ):
        suspect = Casebook(view(), knows(*heard)).suspect("Rat")
        assert (suspect.faction, suspect.frame) == looks


def test_captives_on_either_side_come_first():
    made = world()
    for code, holder in (("Pup", "Sect"), ("Kid", "Clan")):
        made.characters[code] = replace(made.characters[code], holder=holder)
    heard = [CULPRIT, NAME, told("member_captured", "Kid", turn=0), told("name", "Fox", "Ivan")]
    book = Casebook(view_of(made, "Sect"), knows(*heard))
    assert (book.cases()[0].frame, book.loose()[0].frame) == ("victim captive", "captive")
    assert [each.do for each in book.orders_about("crime", "Kid")] == ["attack", "inquest"]
    assert " ".join(each.do for each in book.orders_about("suspect", "Pup")) == (
        "guard execute release hand_over find_name"
    )
