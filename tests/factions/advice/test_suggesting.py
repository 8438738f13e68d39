"""Suggestions: what comes first, and that any of them can be added."""

from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from dice import Dice
from factions import bot
from factions.advice.cautions import cautions
from factions.advice.dossier import Dossier, from_reports, from_view
from factions.advice.suggesting import suggest
from factions.limits import MAX_CHARACTERS
from factions.rules import turn
from factions.rules.overrides import Overrides
from factions.rules.plan import Plan, check_orders
from factions.rules.report import report
from factions.rules.view import PublicFaction, view_of
from tests.support.factions.knowing import knows, plan, told, view, world
from tests.support.factions.positions import order

NAME = told("name", "Owl", "Real Owl")
CRIME = told("robbery", "Baker")


def reasons(seen, *heard, orders=()):
    return [each.reason for each in suggest(seen, knows(*heard), plan(*orders))]


def with_stats(seen, class_, **changes):
    table = seen.settings.classes
    classes = table | {class_: replace(table[class_], **changes)}
    return replace(seen, settings=replace(seen.settings, classes=classes))


def test_what_is_urgent_comes_first():
    seen = view(
        captives={"Pup": "Sect", "Intern": "Clan"},
        Sect="Kid Intern Shade Crowbar Lens Granite",
        Clan="Pup Shield",
    )
    found = suggest(seen, knows(NAME, CRIME), plan())
    assert [(each.reason, each.about) for each in found] == [
        ("unguarded", "Pup"),
        ("confirmed_name", "Owl"),
        ("rescue", "Intern"),
    ]
    assert (found[1].order["by"], found[1].order["name"]) == (["Shade"], "Real Owl")
    assert reasons(seen, NAME, CRIME, orders=[each.order for each in found])[0] == "unsolved"


@pytest.mark.parametrize(
    ("heard", "step"),
    [
        ([], "more_crimes"),
        ([CRIME], "unsolved"),
        ([CRIME, told("culprit", "Baker", "Owl")], "no_name"),
        ([told("name", "Owl", "Real Owl", "unconfirmed")], "unconfirmed_name"),
        ([NAME], "confirmed_name"),
        ([NAME, told("name_failed", "", "Real Owl")], "more_crimes"),
        ([NAME, told("dead", "Owl")], "more_crimes"),
        ([told("name", "Owl", "Real Owl", "hearsay")], "more_crimes"),
        ([told("name", "Owl", "Real Kid")], "more_crimes"),
    ],
)
def test_the_next_step_of_a_hunt(heard, step):
    assert reasons(view(), *heard)[0] == step


def test_a_rumour_waits_for_certain_crimes_and_is_ignored_by_whoever_has_the_only_notebook():
    rumour = told("notebook", "Ghost", grade="unconfirmed", turn=2)
    assert "unsolved" not in reasons(view(), rumour)
    assert reasons(view(carrier=None), rumour)[0] == "unsolved"
    assert suggest(view(carrier=None), knows(CRIME, rumour), plan())[0].about == "Baker"


def test_a_hidden_notebook_is_fetched_only_for_a_name():
    seen = view()
    seen = replace(seen, notebooks=(replace(seen.notebooks[0], carrier=None),))
    assert (reasons(seen, NAME)[0], reasons(seen)[0]) == ("hidden_notebook", "more_crimes")


@pytest.mark.parametrize("do", ["execute", "release"])
def test_a_captive_who_is_dealt_with_needs_no_guard(do):
    given = order(do, "Kid" if do == "execute" else "", target="pup")
    assert "unguarded" not in reasons(view(captives={"Pup": "Sect"}), orders=[given])


def test_an_attack_is_suggested_only_at_little_risk():
    seen, suspect = view(carrier=None), told("suspect", "Owl")
    assert "safe_attack" not in reasons(seen, suspect)
    assert "safe_attack" in reasons(seen, suspect, told("class", "Owl", "analyst"))
    assert "safe_attack" not in reasons(seen, suspect, told("class", "Owl", "fighter"))
    unharmed = with_stats(seen, "bandit", traits=("safe",))
    assert "safe_attack" in reasons(unharmed, suspect)
    assert "safe_attack" not in reasons(unharmed, told("culprit", "Baker", "Owl", "unconfirmed"))


def test_only_those_without_a_notebook_try_an_unconfirmed_code_by_an_attack():
    doubted = told("culprit", "Baker", "Owl", "unconfirmed")
    found = [
        reasons(with_stats(view(carrier=by), "bandit", traits=("safe",)), doubted) for by in (None, "Shade")
    ]
    assert ["doubtful_code" in each for each in found] == [True, False]


def test_a_group_that_is_not_sent_to_fight_goes_on_despite_losses():
    seen = with_stats(view(Sect="Kid Crowbar Shade"), "bandit", investigation=1)
    (gathering,) = (each.order for each in suggest(seen, knows(), plan()) if each.reason == "more_crimes")
    assert (len(gathering["by"]) > 1, gathering["despite_losses"]) == (True, True)


def test_neither_the_carrier_nor_the_last_free_man_is_sent_to_fight():
    held = {"captives": {"Intern": "Clan"}}
    assert "rescue" in reasons(view(Sect="Intern Crowbar Shade", **held))
    assert "rescue" not in reasons(view(Sect="Intern Crowbar Kid", carrier="Crowbar", **held))
    assert "rescue" not in reasons(view(Sect="Intern Crowbar", carrier=None, **held))


def test_police_find_out_whether_a_suspect_is_an_ally_and_then_spare_him():
    seen = with_stats(replace(view(carrier=None), kind="police"), "bandit", traits=("safe",))
    seen = replace(seen, factions=(PublicFaction("Sect", "police", False, False), *seen.factions[1:]))
    first = [
        reasons(seen, told("suspect", "Owl"), *heard)[0]
        for heard in ([], [told("faction", "Owl", "Squad")], [told("faction", "Owl", "Clan")])
    ]
    assert first == ["maybe_ally", "more_crimes", "safe_attack"]


def test_a_recruit_must_be_paid_for_and_fit_in_the_roster():
    gift = order("give", coins=100, to_faction="Clan")
    seen = view()
    full = replace(seen, roster=seen.roster + (replace(seen.roster[0], status="captive"),) * MAX_CHARACTERS)
    assert "recruit" in reasons(seen)
    assert "recruit" not in reasons(seen, orders=[gift]) + reasons(full)


def test_taking_the_first_leaves_the_other_two_standing():
    dossier = knows(CRIME, told("robbery", "Grocer"))
    first, *others = suggest(view(), dossier, plan())
    assert suggest(view(), dossier, plan(first.order))[:2] == others


def played(seed):
    """What each faction knows in each turn of a game between bots, with some of the bot's orders saved."""
    luck, now, reports = Random(seed), world(300, captives={"Pup": "Sect", "Intern": "Squad"}), {}
    while now.turn < 9 and len(now.playing()) > 1:
        dice, plans = Dice(str(seed), [], now.turn), {}
        for name in (faction.name for faction in now.playing()):
            seen, past = view_of(now, name), reports.setdefault(name, {})
            plans[name] = bot.plan(seen, past, dice)
            saved = plans[name].model_dump(mode="json")["orders"][: luck.randrange(3)]
            yield seen, Dossier([*from_view(seen), *from_reports(past)], {}), saved
        number, result = now.turn, turn.resolve(now, plans, dice, Overrides())
        for name in plans:
            reports[name][number] = report(result.events, name)
        now = result.world


def test_in_played_games_they_are_legal_in_any_sequence_and_draw_no_warning():
    kinds = set()
    for seen, dossier, saved in (each for seed in range(8) for each in played(seed)):
        found = suggest(seen, dossier, plan(*saved))
        kinds |= {each.order["do"] for each in found}
        for added in permutations(each.order for each in found):
            checks = check_orders(seen, Plan.model_validate({"orders": [*saved, *added]}).orders, None)
            assert [each.refusal for each in checks if each.refusal] == []
        for each in found:
            warned = cautions(seen, dossier, [*saved, each.order])
            causes = [caution.cause for caution in warned if caution.place == len(saved)]
            assert causes == ["doubtful_name"] * (each.reason == "unconfirmed_name")
    assert kinds >= {"guard", "attack", "write", "find_name", "inquest", "gather", "recruit", "rob"}
