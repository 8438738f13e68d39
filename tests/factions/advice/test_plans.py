"""What is offered, what is warned of, repeating last turn, and the ledger."""

from dataclasses import replace

import pytest

from factions.advice.cautions import cautions
from factions.advice.dossier import Dossier, from_reports, from_view
from factions.advice.ledger import ledger
from factions.advice.plans import repeat
from factions.rules.game import DeathNote
from factions.rules.report import report
from factions.rules.view import view_of
from factions.web.orders.catalogue import offered
from factions.wording.advice import word_caution, word_entry
from factions.wording.dossier import word_claim, word_sources
from gm.contract.rules import Refused
from gm.wording.text import plain
from tests.support.factions.knowing import after, knows, plan, spelled, told, view, world
from tests.support.factions.players import random_game
from tests.support.factions.positions import order, play

INQUIRIES = {"gather", "inquest", "find_name", "find_faction", "find_enemy_sponsors"}
CARRIERS = {"write", "hide", "destroy", "discard"}
NO_ACTION = {"pass", "give"}
USUAL = (
    INQUIRIES | CARRIERS | NO_ACTION | {"find_sponsors", "rob", "recruit", "attack", "neutralise", "guard"}
)


def test_a_sect_with_everybody_idle_may_do_all_but_execute_and_retrieve():
    assert offered(view(), plan()) == USUAL
    assert offered(view(captives={"Pup": "Sect"}), plan()) == USUAL | {"execute", "release", "hand_over"}


def test_the_police_are_offered_no_robbery_and_no_writing():
    police = view_of(world(Sect="Lens", Squad="Kid Shade"), "Squad")
    assert offered(police, plan()) == USUAL - {"rob", "write", "find_sponsors", "give"}


def test_a_hidden_notebook_can_only_be_retrieved_and_only_once():
    hidden = view_of(play(world(), Sect=[order("hide", "Shade", notebook="Black")]).world, "Sect")
    assert offered(hidden, plan()) == USUAL - CARRIERS - {"pass"} | {"retrieve"}
    assert "retrieve" not in offered(hidden, plan(order("retrieve", "Kid", notebook="Black")))


@pytest.mark.parametrize(
    ("given", "gone"),
    [
        (order("guard", "Lens", target="Kid"), {"find_sponsors"}),
        (order("guard", "Shade", target="Kid"), CARRIERS),
        (order("guard", "Kid Intern Shade Crowbar", target="Lens"), CARRIERS | {"rob", "attack"}),
        (order("guard", "Kid Intern Shade Crowbar Lens", target="Owl"), USUAL - NO_ACTION),
        (order("write", "Shade", name="Real Owl"), CARRIERS | {"pass"}),
        (order("pass", notebook="Black", to="Kid"), {"pass"}),
        (order("pass", notebook="Black", to_faction="Clan"), CARRIERS | {"pass"}),
    ],
)
def test_what_an_order_uses_up_is_no_longer_offered(given, gone):
    assert offered(view(), plan(given)) == USUAL - gone


def test_a_receiver_may_write_without_a_notebook():
    assert offered(view(carrier=""), plan(receiver="Kid")) & (CARRIERS | {"pass"}) == {"write"}


def warned(*orders, heard=(), **changes):
    return worded(view(**changes), knows(*heard), *orders)


def worded(seen, dossier, *orders):
    return [plain(word_caution(each)) for each in cautions(seen, dossier, spelled(*orders))]


@pytest.mark.parametrize(
    ("given", "warnings"),
    [
        (order("gather", "Lens"), ["Unguarded, and will escape: Granite, Pup."]),
        (order("guard", "Lens", target="PUP"), ["Unguarded, and will escape: Granite."]),
        (order("execute", "Lens", target="Granite"), ["Unguarded, and will escape: Pup."]),
        (order("guard", "Lens", captives=True), []),
    ],
)
def test_captives_who_are_neither_guarded_nor_executed_are_warned_of(given, warnings):
    assert warned(given, captives={"Pup": "Sect", "Granite": "Sect"}) == warnings


def test_a_ward_is_warned_of_if_he_is_known_to_be_cheaper_than_a_guard():
    own, other = order("guard", "Kid Crowbar Lens", target="Shade"), order("guard", "Lens", target="Pup")
    assert warned(own) == ["Shade is cheaper than Crowbar, Lens, and so takes a hit first."]
    assert warned(order("guard", "Kid Crowbar", target="Lens")) == warned(other) == []
    heard = [told("class", "Pup", "gopokid")]
    assert warned(other, heard=heard) == ["Pup is cheaper than Lens, and so takes a hit first."]
    assert warned(other, heard=heard, captives={"Pup": "Sect"}) == []


def test_recruits_who_together_cost_more_than_the_coins_are_warned_of():
    orders = [order("recruit", by) | {"class": "follower"} for by in ("Lens", "Shade")]
    assert warned(*orders, coins=80) == []
    (warning,) = warned(*orders, coins=79)
    assert "the recruits cost 80 coins, and you have 79 coins" in warning


@pytest.mark.parametrize(
    ("name", "warnings"),
    [
        ("truth", []),
        ("Lie", ["This name has been refuted."]),
        ("Maybe", ["This name is unconfirmed. If it is false, the notebook's use is wasted."]),
        ("Unheard Of", ["This name is unconfirmed. If it is false, the notebook's use is wasted."]),
        ("real kid", ["This is the name of your own Kid."]),
    ],
)
def test_any_name_but_a_confirmed_enemys_is_warned_of(name, warnings):
    heard = [told("name", "Owl", "Truth"), told("name", "Owl", "Lie", "unconfirmed")]
    heard.append(told("name", "Pup", "Maybe", "unconfirmed"))
    assert warned(order("write", "Shade", name=name), heard=heard) == warnings


@pytest.mark.parametrize("name", ["Real Pup", "No Such Name"])
def test_a_name_that_was_written_before_is_warned_of_even_if_no_file_has_it(name):
    write = order("write", "Shade", name=name)
    assert worded(*after(play(world(), Sect=[write])), write) == ["You have already written this name."]


@pytest.mark.parametrize("do", ["attack", "guard"])
@pytest.mark.parametrize("code", ["Kid", "Pup"], ids=["ours", "theirs"])
def test_an_order_aimed_at_one_who_is_known_to_be_dead_is_warned_of(do, code):
    result = play(world(), Sect=[order("write", "Shade", name=f"Real {code}")])
    seen, dossier = after(result, told("name", "Pup", "Real Pup"))
    assert worded(seen, dossier, order(do, "Crowbar", target=code)) == [
        f"As far as you know, no living character has the code {code}."
    ]


def test_an_attack_on_the_victim_of_a_murder_is_warned_of():
    assert warned(order("attack", "Crowbar", target="Owl"), heard=[told("murder", "Owl")]) == [
        "As far as you know, no living character has the code Owl."
    ]


def test_a_question_that_has_a_confirmed_answer_is_warned_of():
    heard = [told("faction", "Owl", "Squad"), told("name", "Owl", "Maybe", "unconfirmed")]
    orders = order("find_faction", "Lens", target="Owl"), order("find_name", "Shade", target="Owl")
    assert warned(*orders, heard=heard) == ["You already have a confirmed answer: Squad."]


def test_repeating_drops_the_lost_from_a_group_and_leaves_out_an_order_with_nobody_left():
    before = world(captives={"Intern": "Clan"})
    before.characters["Kid"] = replace(before.characters["Kid"], fate="fight")
    rob, gather = order("rob", "Kid Crowbar"), order("gather", "Intern")
    again = repeat(view_of(before, "Sect"), plan(), spelled(rob, gather))
    assert again == (spelled(order("rob", "Crowbar")), spelled(gather))


@pytest.mark.parametrize(
    "spent",
    [
        *(order(do, "Shade", notebook="Black") for do in ("hide", "destroy", "discard")),
        order("pass", notebook="Black", to="Kid"),
        order("pass", notebook="Black", to_faction="Clan"),
    ],
)
def test_repeating_leaves_out_a_notebook_order_that_is_spent(spent):
    gather = order("gather", "Lens")
    seen, _dossier = after(play(world(), Sect=[spent, gather]))
    assert repeat(seen, plan(), spelled(spent, gather)) == (spelled(gather), spelled(spent))


def test_repeating_keeps_the_saved_orders_and_gives_jobs_only_to_the_idle():
    saved = order("guard", "Kid Lens", target="Shade")
    earlier = spelled(order("rob", "Kid Crowbar"), order("gather", "Lens"))
    assert repeat(view(), plan(saved), earlier) == (spelled(saved, order("rob", "Crowbar")), [])


@pytest.fixture(scope="module")
def histories():
    """For each faction after each turn of some random games: the world, its name, reports and orders."""
    found = []
    for seed in range(15):
        reports = {}
        for played in random_game(seed):
            now = played.result.world
            for name in now.factions:
                reports[name] = reports.get(name, {}) | {now.turn - 1: report(played.result.events, name)}
                found.append(
                    (now, name, reports[name], accepted(played.before, name, played.plans.get(name)))
                )
    return found


def accepted(before, name, given):
    """The legal orders of a plan, as the site would have stored them."""
    orders = given.model_dump(mode="json")["orders"] if given else []
    while orders:
        try:
            return accept(before, name, orders)
        except Refused as refused:
            del orders[refused.problems[0].path[1]]
    return []


def accept(now, name, orders):
    return DeathNote().accept(now, now.factions[name].seat, {"orders": orders}, []).content["orders"]


def test_in_random_games_a_repeat_is_always_legal_keeps_what_is_saved_and_changes_nothing_twice(histories):
    repeated = dropped = 0
    for now, name, _reports, earlier in histories:
        if now.factions[name].out:
            continue
        seen = view_of(now, name)
        empty = plan(receiver=seen.receiver or "")
        for saved in ([], repeat(seen, empty, earlier[-1:])[0]):
            orders, left_out = repeat(seen, empty | {"orders": saved}, earlier)
            assert accept(now, name, orders) == orders
            assert orders[: len(saved)] == saved
            assert repeat(seen, empty | {"orders": orders}, earlier)[0] == orders
            repeated, dropped = repeated + len(orders), dropped + len(left_out)
    assert repeated > 500
    assert dropped > 50


def test_in_random_games_the_ledger_ends_at_the_factions_coins_after_every_turn(histories):
    causes, npcs = set(), 0
    for now, name, reports, _orders in histories:
        entries = ledger(reports, name)
        assert entries[-1].balance == sum(entry.coins for entry in entries) == now.factions[name].coins
        assert min(entry.balance for entry in entries) >= 0
        assert word_entry(entries[-1])
        causes |= {entry.cause for entry in entries}
        npcs += now.factions[name].npc
    assert causes == {
        "start",
        "robbery",
        "recruited",
        "income",
        "dropped_out",
        "coins_given",
        "coins_received",
    }
    assert npcs


def test_in_random_games_every_claim_has_words_and_what_is_confirmed_is_true(histories):
    checked = set()
    for now, name, reports, _orders in histories:
        dossier = Dossier([*from_view(view_of(now, name)), *from_reports(reports)], {})
        truths = knows(
            *(
                told(what, each.code, getattr(each, what))
                for each in now.characters.values()
                for what in ("name", "faction")
            ),
            *(told("dead", each.code) for each in now.characters.values() if not each.alive),
        )
        for claim in dossier.claims:
            assert word_claim(claim, "suspect")
            assert word_sources(claim)
            if claim.what in ("name", "faction", "dead") and claim.grade in ("confirmed", "refuted"):
                true = truths.suspect(claim.about).confirmed(claim.what) == claim.value
                assert true == (claim.grade == "confirmed")
                checked.add(claim.what)
    assert checked == {"name", "faction", "dead"}
