"""What the dossier marks as confirmed is so, and what it can deduce it does."""

from random import Random

import pytest

from factions.advice.cautions import cautions
from factions.advice.dossier import Dossier, from_reports, from_view
from factions.advice.statements import Statement
from factions.advice.targets import next_orders
from factions.rules.report import report
from factions.rules.truth import is_true
from factions.rules.view import view_of
from factions.rules.world import Character, Settings
from factions.simulator.match import Match
from factions.web.orders.catalogue import suggestions
from gm.contract.matching import fold
from tests.support.factions.knowing import after, knows, spelled, told, view, world
from tests.support.factions.players import random_game
from tests.support.factions.positions import order, play

WRITE = order("write", "Shade", name="Real Pup")


def grades(dossier, code, what):
    return {claim.value: claim.grade for claim in dossier.suspect(code).about(what)}


def causes(seen, dossier, *orders):
    return [each.cause for each in cautions(seen, dossier, spelled(*orders)) if each.place is not None]


def test_a_false_code_is_not_confirmed_by_a_name_filed_under_it_that_killed_another():
    seen, dossier = after(play(world(), Sect=[WRITE]), told("name", "Ghost", "Real Pup", "hearsay"))
    assert (dossier.suspect("Ghost").grade, grades(dossier, "Ghost", "name")) == (
        "hearsay",
        {"Real Pup": "hearsay"},
    )
    assert [each.grade for each in suggestions(seen, dossier, "attack")] == ["hearsay"]


def test_an_answer_that_killed_is_confirmed_with_the_inquest_before_it_and_refutes_the_other():
    heard = [told("name", "Pup", name, "unconfirmed", source="find_name") for name in ("Real Pup", "Lie")]
    heard += [told("culprit", "Baker", code, "unconfirmed", source="inquest") for code in ("Pup", "Ghost")]
    _seen, dossier = after(play(world(), Sect=[WRITE]), *heard)
    assert grades(dossier, "Pup", "name") == {"Real Pup": "confirmed", "Lie": "refuted"}
    culprits = dossier.file("crime", "Baker").about("culprit")
    assert {claim.value: claim.grade for claim in culprits} == {"Pup": "confirmed", "Ghost": "unconfirmed"}


def test_the_gms_lie_may_name_somebody_real_so_it_proves_nothing_even_when_it_is_heard_again():
    lies = [("name", "Owl", "Real Pup", "unconfirmed"), ("culprit", "Baker", "Owl", "unconfirmed")]
    heard = [told(*lie, source="gm") for lie in lies]
    heard += [told(*lies[0], source="find_name"), told(*lies[1], source="inquest")]
    _seen, dossier = after(play(world(), Sect=[WRITE]), *heard, told("suspect", "Owl"))
    assert {
        (claim.what, claim.grade) for claim in dossier.suspect("Owl").about("name", "culprit", "dead")
    } == {
        ("name", "unconfirmed"),
        ("culprit", "unconfirmed"),
    }


def test_of_two_confirmed_answers_the_later_holds():
    dossier = knows(told("faction", "Owl", "Clan", turn=4), told("faction", "Owl", "Squad", turn=2))
    assert grades(dossier, "Owl", "faction") == {"Squad": "refuted", "Clan": "confirmed"}


def test_those_who_are_confirmed_to_be_of_a_faction_that_is_out_are_dead_and_no_targets():
    before = world(Squad="Owl", sponsors={"Bank": "Squad"})
    heard = [
        told("faction", "Owl", "Squad"),
        told("name", "Owl", "Old Name"),
        told("sponsor", "Squad", "Bank"),
    ]
    heard.append(told("faction", "Pup", "Squad", "unconfirmed"))
    seen, dossier = after(play(before, Sect=[order("write", "Shade", name="Real Owl")]), *heard)
    assert list(next_orders(seen, dossier.suspect("Owl"))) == []
    assert [each.text for each in suggestions(seen, dossier, "attack")] == ["Pup"]
    aimed = [order("attack", "Kid", target="Owl"), order("write", "Shade", name="Old Name")]
    assert causes(seen, dossier, *aimed, order("neutralise", "Crowbar", target="Bank")) == [
        "dead",
        "dead",
        "no_sponsor",
    ]


@pytest.mark.parametrize("use", [order("write", "Kid", name="Truth"), order("rob", "Kid", notebook=True)])
def test_using_a_notebook_that_only_a_rival_could_supply_is_warned_of(use):
    dossier = knows(told("name", "Owl", "Truth"))
    ours, away = (order("pass", notebook="Black", **to) for to in ({"to": "Kid"}, {"to_faction": "Clan"}))
    assert causes(view(), dossier, use) == causes(view(carrier="Kid"), dossier, away, use) == ["no_notebook"]
    assert causes(view(carrier="Kid"), dossier, use) == causes(view(), dossier, ours, use) == []


def test_a_guard_who_has_nobody_to_guard_is_warned_of():
    captives, ward = order("guard", "Kid", captives=True), order("guard", "Kid", target="Lens")
    assert causes(view(), knows(), captives) == ["no_captives"]
    assert causes(view(captives={"Lens": "Clan"}), knows(), ward) == ["held_ward"]
    assert causes(view(captives={"Pup": "Sect"}), knows(), captives, ward) == []


@pytest.mark.parametrize(
    ("do", "target", "warned"),
    [
        ("attack", "Bank", ["dead"]),
        ("neutralise", "Bank", []),
        ("neutralise", "Mill", ["no_sponsor"]),
        ("neutralise", "Owl", ["no_sponsor"]),
        ("neutralise", "Unheard Of", []),
    ],
)
def test_a_target_that_is_known_to_be_of_the_wrong_sort_is_warned_of(do, target, warned):
    dossier = knows(
        told("sponsor", "Clan", "Bank"), told("neutralised", "Mill", "Clan"), told("suspect", "Owl")
    )
    assert causes(view(), dossier, order(do, "Crowbar", target=target)) == warned


def gossip(rng, truth, seen):
    """Real and false codes, tied at random to the names that were written and to factions."""
    codes = [*truth.characters, *truth.sponsors, *(f"Ghost {number}" for number in range(9))]
    names = [each.value for each in seen if each.source == "write"] or ["Nobody"]
    for _ in range(30):
        code, faction = rng.choice(codes), rng.choice(list(truth.factions))
        claims = [("name", code, rng.choice(names)), ("faction", code, faction), ("sponsor", faction, code)]
        claim = rng.choice([*claims, ("culprit", rng.choice(codes), code), ("suspect", code, "")])
        yield Statement(rng.randrange(truth.turn), "A rival", *claim, "hearsay")


def holds(truth, faction, claim):
    subject = truth.bearer(claim.about)
    match claim.what:
        case "dead":
            return not subject.alive
        case "met":
            return isinstance(subject, Character)
        case "name_killed":
            return any(
                fold(each.name) == fold(claim.value) and not each.alive for each in truth.characters.values()
            )
        case (
            "name"
            | "faction"
            | "class"
            | "suspect"
            | "culprit"
            | "sponsor"
            | "robbery"
            | "murder"
            | "notebook"
        ):
            return is_true(truth, faction, claim.what, claim.about, claim.value)
    return True


def test_in_random_games_with_random_hearsay_all_that_is_confirmed_is_true_and_all_that_is_refuted_false():
    sources = set()
    # Bots follow a lead to a name and write it, which random players hardly ever do.
    hunts = (Match(str(seed), Settings(), ["sect", "sect", "mafia", "police"]).turns() for seed in range(3))
    for seed, game in enumerate([*map(random_game, range(25)), *hunts]):
        turns = list(game)
        truth, rng = turns[-1].result.world, Random(seed)
        for name in truth.factions:
            reports = {each.before.turn: report(each.result.events, name) for each in turns}
            seen = list(from_reports(reports))
            dossier = Dossier([*from_view(view_of(truth, name)), *seen, *gossip(rng, truth, seen)], {})
            for claim in dossier.claims:
                if claim.grade in ("confirmed", "refuted"):
                    assert holds(truth, name, claim) == (claim.grade == "confirmed"), (seed, claim)
                    sources |= {(claim.what, each.source) for each in claim.heard}
            for file in dossier.files("suspect"):
                assert file.grade != "confirmed" or isinstance(truth.bearer(file.title), Character), (
                    seed,
                    file,
                )
    assert sources >= {
        ("dead", "news"),
        ("dead", "write"),
        ("name_killed", "write"),
        ("culprit", "deduction"),
    }
