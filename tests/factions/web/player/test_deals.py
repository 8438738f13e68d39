"""Deals on the pages of both parties, and of the GM."""

import pytest

from factions.models import Faction
from factions.rules.game import DeathNote
from gm.archive.verify.checking import verify
from gm.turns import rulings
from tests.support.cast import Cast
from tests.support.factions.positions import order
from tests.support.programs import Program

SQUAD = {"name": "Yard", "kind": "police", "roster": {"analyst": 1}}
DEALS = ("give", "release", "hand_over")


@pytest.fixture
def three(db):
    """Turn 2: Apples hold `captive`, of Docks, and all have 100 coins. Yard plays through the GM."""
    cast = Cast()
    cast.game.seats.filter(number=3).update(nickname="Lev")
    cast.send(3, SQUAD, ready=True)
    cast.begin()
    cast.captive = cast.codes("bandit", "Docks")[0]
    cast.close()
    rule(cast, {"do": "capture", "code": cast.captive, "holder": "Apples"})
    for name in cast.world.factions:
        rule(cast, {"do": "coins", "faction": name, "coins": 100, "total": True})
    cast.publish()
    return cast


def rule(cast, content):
    rulings.add(cast.turn.draft(), content, "A reason", cast.gm.user)


def report(cast, seat):
    return cast.gm.get(f"{cast.url}seats/{seat}/reports/{cast.turn.number - 1}/").text


def offered(cast):
    return [do for do in DEALS if f"{cast.desk()}orders/{do}/" in cast.page("orders/").links]


def test_a_ransom_is_told_to_its_parties_alone_and_enters_both_ledgers(three):
    three.order(1, order("release", target=three.captive))
    three.order(2, order("give", coins=15, to_faction="apples"))
    three.close()
    review = three.review().text
    assert "A gift from Docks: 15 coins." in review
    assert f"No longer held: {three.captive}" in review and f"Free again: {three.captive}" in review
    three.publish()
    assert "A gift from Docks: 15 coins." in report(three, 1)
    assert f"Apples let {three.captive} go." in report(three, 2)
    assert three.captive not in report(three, 3) and "gift" not in report(three, 3)
    for person, seat, line, coins in (
        (three.player, 1, "from Docks", 135),
        (three.rival, 2, "to Apples", 105),
    ):
        assert f"Gift {line}" in person.get(f"{three.desk(seat)}ledger/").text
        assert Program(person.user).all(f"{three.api}ledger/")[-1]["balance"] == coins
        assert Faction.objects.get(name=three.seat(seat).title).coins == coins


def test_a_captive_who_is_handed_over_enters_the_new_holders_dossier_and_not_his_factions_report(three):
    three.order(1, order("hand_over", target=three.captive, to_faction="Yard"))
    three.gm.get(f"{three.desk(3)}orders/guard/").form().send(
        by=three.codes("analyst", "Yard"), captives=True
    )
    three.close()
    assert f"New captives: {three.captive}" in three.review().text
    assert "Taken captive" not in three.review().text
    three.publish()
    assert f"Apples handed you the captive {three.captive}." in report(three, 3)
    assert "Faction: Docks confirmed Handed over to us" in three.gm.get(f"{three.desk(3)}dossier/?text=").text
    assert three.captive not in report(three, 2)


def test_a_gift_that_is_too_large_says_what_is_left_and_keeps_what_was_typed(three):
    three.form("give").send(coins="۶۰", to_faction="Docks")
    assert "Left to give this turn: 40 coins." in three.page("orders/give/").text
    page = three.form("give").send(coins=41, to_faction="Yard")
    assert "Left to give: 40 coins." in page.text
    assert (page.form().values["coins"], page.form().values["to_faction"]) == (["41"], ["Yard"])


def test_the_menu_the_cautions_and_the_odds_count_what_is_given_away(three):
    guard, attacker, recruiter = three.codes("follower")
    kept = [
        order("guard", target=three.captive) | {"by": [guard]},
        order("attack", target="Anybody") | {"by": [attacker]},
        order("recruit") | {"by": [recruiter], "class": "follower"},
    ]
    three.order(1, *kept)
    before = three.page("orders/").text
    assert offered(three) == list(DEALS)
    three.order(1, *kept, order("release", target=three.captive), order("give", coins=100, to_faction="Yard"))
    after = three.page("orders/").text
    assert offered(three) == []
    assert "If the target is of Docks" in before and "If the target is of Docks" not in after
    for caution in ("will no longer be your captive", "and you have 0 coins"):
        assert caution in after and caution not in before
    three.order(1, order("release", target=three.captive))
    assert "Unguarded" not in three.page("orders/").text
    assert "leaves this turn" in three.page().text


def test_repeating_last_turn_does_not_pay_again(three):
    gather = {"do": "gather", "by": three.codes("analyst")}
    three.order(1, order("give", coins=15, to_faction="Docks"), gather)
    three.play()
    three.orders_form().send("repeat")
    assert [each["do"] for each in three.saved().content["orders"]] == ["gather"]


def test_the_gm_cancels_one_half_of_a_bargain_and_the_game_verifies_and_is_retold(three):
    gift = order("give", coins=15, to_faction="Apples")
    three.order(1, order("hand_over", target=three.captive, to_faction="Docks"))
    three.order(2, gift, order("give", coins=5, to_faction="Yard"))
    three.close()
    rule(three, {"do": "order", "faction": "Docks", "was": gift})
    three.publish()
    assert [each.coins for each in three.world.factions.values()] == [120, 115, 125]
    three.end()
    three.publish()
    three.finalise()
    findings = verify(three.gm.get(f"{three.url}record/").response.content, DeathNote())
    assert (findings.fault, findings.proved) == (None, True)
    for page in ("replay/", "replay/2/"):
        told = three.player.get(three.url + page).text
        assert "Docks gave Yard 5 coins." in told and f"Apples let {three.captive} of Docks go." in told
        assert "Docks gave Apples" not in told


def test_a_game_stored_without_the_setting_has_no_deals_until_its_gm_turns_them_on(three):
    three.change(settings={key: value for key, value in three.game.settings.items() if key != "deals"})
    three.close()
    three.gm.get(f"{three.url}settings/").form().send(title="Snow")
    assert three.game.title == "Snow"
    three.publish()
    assert offered(three) == []
    assert "played without deals" in three.form("give").send(coins=1, to_faction="Docks").text
    assert "This game has no deals." in three.player.get(f"{three.url}rules/").text
    three.gm.get(f"{three.url}settings/").form().send(**{"rules-deals": True})
    assert offered(three) == ["give"]
