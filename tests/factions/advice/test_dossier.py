"""Merging what a faction was told, searching it, and what to do next."""

import pytest

from factions.advice.search import Query
from factions.advice.targets import next_orders
from factions.rules.world import Lead
from factions.web.orders.catalogue import suggestions
from factions.wording.dossier import word_sources
from tests.support.factions.knowing import after, knows, told, view, world
from tests.support.factions.positions import order, play


def grades(file, what):
    return {claim.value: claim.grade for claim in file.about(what)}


def steps(dossier, title, drawer="suspect", seen=None):
    return [(each.do, each.text) for each in next_orders(seen or view(), dossier.file(drawer, title))]


def test_one_claim_heard_in_several_spellings_is_merged_and_keeps_each_turn_and_source():
    dossier = knows(
        told("name", "GREY-OWL", "petr ivanov", "hearsay", turn=5, source="Misa"),
        told("name", "Grey Owl", "Petr Ivanov", "unconfirmed", turn=2, source="find_name"),
        told("name", "grey owl", "Petr Ivanov", "unconfirmed", turn=4, source="find_name"),
    )
    (file,) = dossier.files("suspect")
    (claim,) = file.claims
    assert (file.title, claim.value, claim.grade, claim.turn) == ("Grey Owl", "Petr Ivanov", "unconfirmed", 5)
    assert word_sources(claim) == ["Find a name · turns 2, 4", "Misa · turn 5"]


@pytest.mark.parametrize("what", ["name", "faction"])
@pytest.mark.parametrize("turn", [1, 9], ids=["earlier", "later"])
def test_a_confirmation_refutes_every_other_answer_about_that_suspect_alone(what, turn):
    dossier = knows(
        told(what, "Owl", "A", "unconfirmed", turn=5),
        told(what, "Owl", "B", "unconfirmed", turn=5),
        told(what, "Owl", "C", "hearsay", turn=5),
        told(what, "Pup", "B", "unconfirmed", turn=5),
        told(what, "Pup", "C", "hearsay", turn=5),
        told(what, "OWL", "A", turn=turn),
    )
    assert grades(dossier.suspect("Owl"), what) == {"A": "confirmed", "B": "refuted", "C": "refuted"}
    assert grades(dossier.suspect("Pup"), what) == {"B": "unconfirmed", "C": "hearsay"}


def test_a_crime_may_have_many_culprits_and_each_gets_a_file():
    dossier = knows(told("culprit", "Cashier", "Owl"), told("culprit", "Cashier", "Pup", "unconfirmed", 2))
    assert grades(dossier.file("crime", "Cashier"), "culprit") == {"Owl": "confirmed", "Pup": "unconfirmed"}
    files = [(file.title, file.grade) for file in dossier.files("suspect")]
    assert files == [("Pup", "unconfirmed"), ("Owl", "confirmed")]


def test_a_factions_own_losses_are_crimes_to_look_into():
    result = play(world(carrier="Pup"), Clan=[order("write", "Pup", name="Real Kid")])
    seen, dossier = after(result)
    assert [claim.what for claim in dossier.file("crime", "Kid").claims] == ["member_died"]
    assert steps(dossier, "Kid", "crime", seen) == [("inquest", "Kid")]


def test_a_code_leads_to_its_name_its_faction_and_an_attack_and_a_name_to_the_notebook():
    dossier = knows(
        told("suspect", "Owl"),
        told("name", "Pup", "Lie", "unconfirmed"),
        told("name", "Pup", "Truth"),
        told("faction", "Pup", "Clan"),
    )
    assert steps(dossier, "Owl") == [("find_name", "Owl"), ("find_faction", "Owl"), ("attack", "Owl")]
    assert steps(dossier, "Pup") == [("attack", "Pup"), ("write", "Truth")]


def test_no_attack_is_suggested_on_a_captive_and_nothing_at_all_on_ones_own():
    dossier = knows(told("faction", "Pup", "Clan"), told("culprit", "Cashier", "Kid"))
    assert steps(dossier, "Pup", seen=view(captives={"Pup": "Sect"})) == [("find_name", "Pup")]
    assert steps(dossier, "Kid") == []


def test_a_code_at_which_an_attack_found_nobody_is_not_suggested_again():
    _seen, dossier = after(play(world(), Sect=[order("attack", "Crowbar", target="Ghost")]))
    assert steps(dossier, "Ghost") == [("find_faction", "Ghost")]


@pytest.mark.parametrize("grade", ["confirmed", "unconfirmed"])
def test_a_suspect_whose_name_killed_is_dead_since_a_false_name_kills_nobody(grade):
    result = play(world(), Sect=[order("write", "Shade", name="real pup")])
    _seen, dossier = after(result, told("name", "Pup", "Real Pup", grade))
    assert [claim.what for claim in dossier.suspect("Pup").claims] == ["name", "name_killed", "dead"]
    assert steps(dossier, "Pup") == [("find_faction", "Pup")]


def test_a_name_from_hearsay_may_have_killed_somebody_else():
    result = play(world(), Sect=[order("write", "Shade", name="Real Pup")])
    _seen, dossier = after(result, told("name", "Owl", "Real Pup", "hearsay"))
    assert steps(dossier, "Owl") == [("find_name", "Owl"), ("find_faction", "Owl"), ("attack", "Owl")]


def test_a_suspect_who_is_reported_murdered_is_dead_and_no_other_victim_becomes_a_suspect():
    dossier = knows(told("culprit", "Cashier", "Owl"), told("murder", "OWL", turn=3), told("murder", "Pup"))
    assert [file.title for file in dossier.files("suspect")] == ["Owl"]
    assert [claim.turn for claim in dossier.suspect("Owl").about("dead")] == [3]
    assert steps(dossier, "Owl") == [("find_faction", "Owl")]


def test_a_sponsor_is_a_target_until_anybody_is_known_to_have_neutralised_it():
    before = world(sponsors=dict.fromkeys(("Bank", "Mill", "Shop"), "Clan"))
    before.leads.append(Lead("Sect", 0, "gather", "neutralised", "Mill", "Clan"))
    faces = {("Sect", "neutralise", "bank", 0): [10, 2, 2, 2]}
    result = play(before, faces, Sect=[order("neutralise", "Crowbar", target="Bank")])
    seen, dossier = after(result, *(told("sponsor", "Clan", code) for code in before.sponsors))
    assert steps(dossier, "Clan", "faction", seen) == [("neutralise", "Shop")]


def test_targets_come_once_each_with_the_confirmed_and_then_the_freshest_first():
    dossier = knows(
        told("name", "Owl", "Sure", turn=1),
        told("name", "Pup", "Old", "unconfirmed", turn=2),
        told("name", "Clerk", "New", "unconfirmed", turn=3),
        told("name", "Granite", "sure", "hearsay", turn=4),
    )
    found = [(each.text, each.grade) for each in suggestions(view(), dossier, "write")]
    assert found == [("Sure", "confirmed"), ("New", "unconfirmed"), ("Old", "unconfirmed")]


def test_unsolved_crimes_rescues_and_the_carrier_head_their_lists_of_targets():
    dossier = knows(told("robbery", "Old"), told("robbery", "New", turn=2), told("culprit", "New", "Owl"))
    seen = view(captives={"Kid": "Clan", "Pup": "Sect"})
    assert {
        do: [each.text for each in suggestions(seen, dossier, do)] for do in ("inquest", "attack", "guard")
    } == {
        "inquest": ["Old", "New"],
        "attack": ["Kid", "Owl"],
        "guard": ["Shade", "Lens", "Crowbar", "Intern", "Pup"],
    }


SEARCHED = knows(
    told("robbery", "Cashier"),
    told("culprit", "Cashier", "Owl"),
    told("name", "Owl", "Пётр Иванов", "unconfirmed"),
    told("faction", "Owl", "Clan", "unconfirmed"),
    told("faction", "Owl", "Squad"),
    told("faction", "Pup", "Clan", "hearsay"),
    told("sponsor", "Clan", "Bank"),
    told("neutralised", "Mill", "Clan"),
    pup="Owes us a favour",
)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({}, {"Owl": 4, "Pup": 1, "Cashier": 2, "Mill": 1, "Clan": 1}),
        ({"text": "ПЕТР-ив"}, {"Owl": 4}),
        ({"text": "owl"}, {"Owl": 4, "Cashier": 2}),
        ({"text": "favour"}, {"Pup": 1}),
        ({"text": "nobody"}, {}),
        ({"show": "crimes"}, {"Cashier": 2, "Mill": 1}),
        ({"show": "suspects"}, {"Owl": 4, "Pup": 1}),
        ({"show": "names"}, {"Owl": 1}),
        ({"show": "factions"}, {"Owl": 2, "Pup": 1}),
        ({"show": "sponsors"}, {"Clan": 1}),
        ({"grade": "refuted"}, {"Owl": 1}),
        ({"grade": "hearsay"}, {"Pup": 1}),
        ({"faction": "Clan"}, {"Pup": 1, "Mill": 1, "Clan": 1}),
        ({"faction": "Squad"}, {"Owl": 4, "Cashier": 2}),
        ({"faction": "Squad", "show": "suspects", "grade": "confirmed"}, {"Owl": 2}),
    ],
    ids=str,
)
def test_a_search_gives_the_files_that_match_with_so_many_claims_each(query, found):
    files = [file for drawer in Query(**query).run(SEARCHED).values() for file in drawer]
    assert [(file.title, len(file.claims)) for file in files] == list(found.items())
