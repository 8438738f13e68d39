"""The odds of each order, against dice that icepool rolls by the rulebook's words."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from icepool import Vector, d10

from factions.advice.odds import Attempt
from factions.advice.plans import carriers
from factions.rules.classes import SKILLS
from factions.rules.plan import ORDERS
from factions.web.orders.catalogue import DESCRIPTIONS
from factions.wording.odds import percent, word_odds
from tests.support.factions.knowing import knows, spelled, told, view
from tests.support.factions.positions import order

SIZES = [1, 2, 3, 8, 14]
CAPTIVES = {"Pup": "Sect", "Granite": "Sect", "Clerk": "Sect"}


def showing(size, *faces):
    return size @ d10.map(lambda face: int(face in faces))


def some(count, number=1):
    return count.probability(">=", number)


def readings(size, can_lie=True):
    """Rule 9.2, as the chance of each thing that the asker may be told."""
    counts = size @ d10.map(lambda face: Vector([int(face == 10), int(face == 9), int(face == 1)]))
    chances = Counter()
    for (tens, nines, ones), ways in counts.items():
        cancelled = min(tens, ones)
        tens, lie = tens - cancelled, can_lie and ones > cancelled
        if tens:
            heard = "confirmed"
        elif nines:
            heard = "both" if lie else "unconfirmed"
        else:
            heard = "false" if lie else "nothing"
        chances[heard] += Fraction(ways, counts.denominator())
    return chances


def cases(given, *heard, passes=(), **changes):
    seen = view(**changes)
    attempt = Attempt(given, seen, knows(*heard), carriers(seen, spelled(*passes)))
    return DESCRIPTIONS[given["do"]].odds(attempt)


def figures(given, size, seen):
    """The figures of an order whose group has so many dice."""
    table = {
        key: replace(stats, **dict.fromkeys(SKILLS, size)) for key, stats in seen.settings.classes.items()
    }
    seen = replace(seen, settings=replace(seen.settings, classes=table))
    (odds,) = DESCRIPTIONS[given["do"]].odds(Attempt(given | {"by": ["Kid"]}, seen, knows(), []))
    assert odds.dice == size
    return odds.figures


def pools(given, *heard, **changes):
    return [(each.dice, each.if_faction or each.if_notebook) for each in cases(given, *heard, **changes)]


@pytest.mark.parametrize("size", SIZES)
def test_orders_that_need_a_ten(size):
    tens = showing(size, 10)
    wanted = {
        "find_sponsors": {"success": some(tens), "income": (tens * 5).mean()},
        "rob": {"success": some(tens), "coins": tens.map(lambda count: 20 if count else 0).mean()},
        "neutralise": {"success": some(tens)},
        "find_enemy_sponsors": {"success": some(tens), "sponsors": tens.mean()},
    }
    assert {do: figures({"do": do}, size, view()) for do in wanted} == wanted


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("mode", "faces"), [("kill", (6, 7, 8, 9, 10)), ("capture", (6, 7, 8, 9, 10)), ("alive", (9, 10))]
)
def test_an_attack_in_each_mode(size, mode, faces):
    hits = showing(size, *faces)
    wanted = {f"hits_{number}": some(hits, number) for number in (1, 2, 3) if number <= size}
    if mode == "capture":
        wanted["capture"] = some(showing(size, 9, 10))
    assert figures({"do": "attack", "mode": mode}, size, view()) == wanted | {"hits": hits.mean()}


@pytest.mark.parametrize("size", SIZES)
def test_gathering(size):
    faces = {"notebook": [10], "robbery": [7, 8, 9], "murder": [4, 5, 6], "neutralised": [3], "rumour": [1]}
    wanted = {find: some(showing(size, *its)) for find, its in faces.items()}
    assert figures({"do": "gather"}, size, view()) == wanted


@pytest.mark.parametrize("size", SIZES)
def test_inquiries(size):
    wanted = readings(size)
    for do in ("inquest", "find_name", "find_faction"):
        assert Counter(figures({"do": do}, size, view())) == wanted


@pytest.mark.parametrize("size", SIZES)
def test_with_two_factions_only_a_question_about_a_faction_cannot_bring_a_lie(size):
    two = view(Squad="")
    assert figures({"do": "find_faction"}, size, two) == readings(size, can_lie=False)
    assert Counter(figures({"do": "find_name"}, size, two)) == readings(size)


@pytest.mark.parametrize(
    ("by", "class_", "needs"),
    [
        ("Lens", "engineer", 4),
        ("Shade", "follower", 4),
        ("Intern", "fighter", 6),
        ("Kid", "gopokid", 6),
        ("Crowbar", "bandit", 6),
        ("Crowbar", "gopokid", 5),
    ],
)
def test_one_recruiter(by, class_, needs):
    (odds,) = cases(order("recruit", by) | {"class": class_})
    assert (odds.dice, odds.figures) == (1, {"success": d10.probability(">=", needs)})


def test_several_recruiters_roll_each_by_his_own_class_and_one_who_cannot_is_not_counted():
    joined = sum(d10.map(lambda face, needs=needs: int(face >= needs)) for needs in (6, 5, 4))
    (odds,) = cases(order("recruit", "Kid Crowbar Lens Shade") | {"class": "gopokid"})
    assert (odds.dice, odds.figures) == (3, {"success": some(joined), "recruits": joined.mean()})


def test_each_kind_of_order_pools_its_own_dice_and_has_words_for_every_figure():
    found = {do: cases(order(do, "Kid Shade Crowbar Lens")) for do in ORDERS}
    assert {do: odds[0].dice for do, odds in found.items() if odds} == {
        "find_sponsors": 1,
        "rob": 4,
        **dict.fromkeys(("attack", "neutralise"), 8),
        **dict.fromkeys(("gather", "inquest", "find_name", "find_faction", "find_enemy_sponsors"), 12),
    }
    assert all(word_odds(each, DESCRIPTIONS[do]).figures for do, odds in found.items() for each in odds)


def test_a_group_with_no_dice_of_its_own_has_no_odds_whatever_the_bonus():
    assert pools(order("rob", "Lens", notebook=True), carrier="Lens") == []
    assert pools(order("attack", target="Shield"), captives=CAPTIVES) == []


@pytest.mark.parametrize("grade", ["unconfirmed", "hearsay"])
def test_captives_add_to_an_attack_only_on_condition_while_the_targets_faction_is_in_doubt(grade):
    given, heard = order("attack", "Crowbar", target="Shield"), told("faction", "Shield", "Clan", grade)
    assert pools(given, heard, captives=CAPTIVES) == [(4, False), (8, "Clan"), (6, "Squad")]


def test_captives_add_to_an_attack_for_certain_once_the_targets_faction_is_confirmed():
    given, heard = order("attack", "Crowbar", target="SHI-ELD"), told("faction", "Shield", "Clan")
    (odds,) = cases(given, heard, captives=CAPTIVES)
    assert (odds.dice, odds.if_faction, odds.figures["hits_1"]) == (8, "", Fraction(255, 256))
    assert pools(given, heard, captives={"Clerk": "Sect"}) == [(4, False)]


def test_the_bonus_of_a_rescue_stays_conditional_since_the_holder_is_not_known():
    given, heard = order("attack", "Crowbar", target="Kid"), told("faction", "Kid", "Sect")
    assert pools(given, heard, captives={"Kid": "Clan", "Pup": "Sect"}) == [(4, False), (6, "Clan")]


def test_captives_add_one_die_each_against_sponsors_and_none_to_other_inquiries():
    strike = order("neutralise", "Crowbar", target="Bank")
    rumour, fact = told("sponsor", "Clan", "Bank", "hearsay"), told("sponsor", "Clan", "Bank")
    assert pools(strike, rumour, captives=CAPTIVES) == [(4, False), (6, "Clan"), (5, "Squad")]
    assert pools(strike, fact, captives=CAPTIVES) == [(6, False)]
    assert pools(order("find_enemy_sponsors", "Lens", faction="Squad"), captives=CAPTIVES) == [(9, False)]
    assert pools(order("find_name", "Lens", target="Pup"), captives=CAPTIVES) == [(8, False)]


def test_the_notebook_adds_ten_dice_to_a_robbery_by_its_carrier():
    (odds,) = cases(order("rob", "Shade Kid", notebook=True))
    assert (odds.dice, odds.if_notebook, odds.figures["success"]) == (12, False, some(showing(12, 10)))
    assert pools(order("rob", "Shade Kid", notebook=False)) == [(2, False)]


def test_the_notebooks_dice_follow_a_pass_and_are_conditional_for_one_who_waits_for_it():
    kid, shade = (order("rob", by, notebook=True) for by in ("Kid", "Shade"))
    passed = [order("pass", notebook="black", to="kid")]
    assert pools(kid) == [(1, False), (11, True)]
    assert pools(kid, passes=passed) == [(11, False)]
    assert pools(shade, passes=passed) == [(1, False), (11, True)]


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1/1000000", "<0.1%"),
        ("1/2000", "<0.1%"),
        ("1/1000", "0.1%"),
        ("1/3", "33.3%"),
        ("7/10", "70%"),
        ("999/1000", "99.9%"),
        ("1999/2000", ">99.9%"),
        ("999999/1000000", ">99.9%"),
        ("1", "100%"),
    ],
)
def test_a_percentage_never_shows_a_false_certainty(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_a_pool_too_large_for_a_float_is_still_no_certainty():
    assert percent(figures({"do": "attack"}, 3000, view())["hits_1"]) == ">99.9%"
