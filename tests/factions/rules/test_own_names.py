"""Dealing from the GM's own lists, and rewording a lie."""

from dataclasses import replace

import pytest

from dice import Dice
from factions.rules import own_lists, snapshot
from factions.rules.game import play_out
from factions.rules.inventing import Inventor
from factions.rules.report import report
from factions.rules.rulings.applying import RULING, TurnRulings
from factions.rules.view import view_of
from factions.rules.world import Lead, Listing
from tests.support.factions.positions import noted, order, position, told

CODES = ("Fox", "Hare", "Wolf", "Lynx")
ASK = {"Sect": [order("find_name", "Owl", target="Kid")]}


def world(*listings):
    start = position(carrier="Shade", Clan="Kid Crowbar Lens", Sect="Shade Owl", Squad="Granite")
    return replace(start, listings=list(listings))


def attempt(start, orders, *rulings):
    turn_rulings = TurnRulings([RULING.validate_python(each) for each in rulings])
    sent = {start.factions[name].seat: {"orders": listed} for name, listed in orders.items()}
    result = play_out(start, sent, turn_rulings, Dice("secret", [], start.turn))
    return result, [refusal.why.value for refusal in turn_rulings.void.values()]


def all_ones(start, orders):
    (roll,) = noted(attempt(start, orders)[0], "roll")
    return {"do": "faces", "key": roll["key"], "faces": [1] * len(roll["faces"])}


def lied_to(start, orders, *rulings):
    return attempt(start, orders, all_ones(start, orders), *rulings)


def rewording(start, orders, text):
    (lie,) = noted(lied_to(start, orders)[0], "lie")
    return {"do": "reword", "faction": "Sect", **lie, "text": text}


def test_each_free_entry_is_dealt_once_and_then_the_generator_steps_in():
    start = world(Listing(0, "code", ("kid", "Told", "Gone", *CODES)), Listing(0, "code", struck=("Gone",)))
    start.leads.append(Lead("Sect", 0, "inquest", "culprit", "Baker", "Told"))
    invent = Inventor(start, Dice("secret", [], 1))
    *dealt, last = (invent.code(("test", number)) for number in range(5))
    assert sorted(dealt) == sorted(CODES)
    assert invent.stopgaps == {"code": [last]}


def test_the_last_entry_of_a_long_list_is_found():
    listed = tuple(f"Code {number}" for number in range(500))
    invent = Inventor(world(Listing(0, "code", listed)), Dice("secret", [], 1), listed[1:])
    assert invent.code(("test",)) == listed[0]


def test_a_list_is_in_the_snapshot_of_its_own_turn_alone_and_in_no_view_or_report():
    added = {"do": "list", "sort": "name", "added": ["Ann Lee", "Bob Ray"]}
    first, _void = lied_to(world(), ASK, added)
    (lie,) = told(first, "Sect", "lead")
    (other,) = set(added["added"]) - {lie["value"]}
    assert other not in repr([view_of(first.world, "Sect"), report(first.events, "Sect")])
    second, _void = attempt(first.world, {})
    assert other in repr(snapshot.dump(first.world))
    assert other not in repr(snapshot.dump(second.world))
    assert snapshot.load(snapshot.dump(second.world), first.world) == second.world


def test_a_late_list_changes_nothing_in_its_turn():
    late, _void = lied_to(world(), ASK, {"do": "list", "sort": "name", "added": ["Ann Lee"], "late": True})
    assert late.events == lied_to(world(), ASK)[0].events
    assert own_lists.entries(late.world.listings, "name") == ["Ann Lee"]


def test_a_reworded_lie_reads_as_a_dealt_one_stays_and_goes_to_nobody():
    start = world(Listing(0, "name", ("Ann Lee",)))
    dealt, _void = lied_to(start, ASK)
    reworded, void = lied_to(world(), ASK, rewording(world(), ASK, "Ann Lee"))
    assert (report(reworded.events, "Sect"), void) == (report(dealt.events, "Sect"), [])
    assert view_of(reworded.world, "Sect") == view_of(dealt.world, "Sect")
    later = replace(reworded.world, listings=start.listings)
    assert told(lied_to(later, ASK)[0], "Sect", "lead")[0]["value"] == "Ann Lee"
    assert Inventor(later, Dice("secret", [], 2)).name(("recruit",)) != "Ann Lee"
    assert lied_to(later, ASK, rewording(later, ASK, "Bob Ray"))[1] == ["lie_told_before"]


@pytest.mark.parametrize(
    ("do", "text", "why"),
    [
        ("find_name", "real kid", "in_use"),
        ("inquest", "Granite", "in_use"),
        ("find_faction", "Clan", "no_false_faction"),
        ("find_faction", "Sect", "no_false_faction"),
        ("find_faction", "Nowhere", "no_false_faction"),
    ],
)
def test_a_lie_cannot_be_made_true(do, text, why):
    ask = {"Sect": [order(do, "Owl", target="Kid")]}
    assert lied_to(world(), ask, rewording(world(), ask, text))[1] == [why]


def test_a_truth_cannot_be_reworded():
    truth = {"do": "reword", "faction": "Sect", "what": "name", "about": "Kid", "value": "Real Kid"}
    sure = all_ones(world(), ASK)
    sure["faces"] = [9] * len(sure["faces"])
    assert attempt(world(), ASK, sure, truth | {"text": "Ann Lee"})[1] == ["no_such_lie"]


@pytest.mark.parametrize("text", ["Aa", "Zz"])
def test_a_reworded_notebook_use_takes_its_place_among_the_true_ones(text):
    gather = {"Sect": [order("gather", "Owl")]}
    faces = all_ones(world(), gather)
    faces["faces"][0] = 10
    use = {"do": "crime", "offence": "murder", "victim": "Mm", "culprits": ["Kid"], "notebook": True}
    rulings = (faces, use | {"fresh": True})
    (lie,) = noted(attempt(world(), gather, *rulings)[0], "lie")
    result, _void = attempt(
        world(), gather, *rulings, {"do": "reword", "faction": "Sect", **lie, "text": text}
    )
    assert [lead["about"] for lead in told(result, "Sect", "lead")] == sorted([text, "Mm"])


def test_a_list_says_when_it_is_low_or_can_be_guessed():
    def stock(*listed):
        return own_lists.stock(world(Listing(1, "code", listed)), "code")

    words = [first + second for first in "abcdefghij" for second in "klmnopqrst"]
    ample, short, series = stock("Kid", *words), stock("Kid", "Owl", *CODES), stock(*map(str, range(99)))
    assert (ample.low, ample.odds, ample.numbered) == (False, None, False)
    assert (short.low, short.out, short.odds, short.left) == (True, False, 3, list(CODES))
    assert (series.numbered, stock("Kid").out, stock().out, stock().low) == (True, True, False, False)
