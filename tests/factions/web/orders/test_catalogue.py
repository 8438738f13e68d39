"""Every order has one whole description, and nothing stands in for a missing one."""

import pytest

from factions.advice.odds import Attempt, inquiry
from factions.rules.plan import ORDERS
from factions.web.orders.catalogue import DESCRIPTIONS, MENU, suggestions
from factions.web.orders.description import Description, MenuGroup
from factions.web.player.forms.orders import OrderForm
from factions.wording.orders import word_order
from tests.support.factions.knowing import knows, view
from tests.support.factions.positions import order

PLAN = {"orders": [], "receiver": ""}


def test_the_rules_and_the_descriptions_list_the_same_orders_once_each():
    assert sorted(each.do for group in MENU for each in group.descriptions) == sorted(ORDERS)


@pytest.mark.parametrize("do", ORDERS)
def test_a_description_has_words_and_a_field_for_each_of_the_rules_own(do):
    assert str(DESCRIPTIONS[do].label) and str(DESCRIPTIONS[do].brief)
    form = OrderForm(None, do, view(captives={"Pup": "Sect"}), {}, PLAN)
    keys = {field.alias or name for name, field in ORDERS[do].model_fields.items()}
    shared = {"do", "by", "despite_losses", "standing"}
    assert set(form.fields) - shared - {"apart"} == keys - shared
    assert ("apart" in form.fields) == bool(ORDERS[do].skill)
    assert ("standing" in form.fields) == (ORDERS[do].may_stand and do != "guard")


def test_no_event_is_worded_by_two_descriptions():
    events = [event for each in DESCRIPTIONS.values() for event in each.events]
    assert len(events) == len(set(events))


def test_a_description_cannot_leave_out_its_odds_fields_or_subject():
    with pytest.raises(TypeError, match=r"fields.*odds.*subject"):
        MenuGroup("").add(type("Bribe", (Description,), {"do": "bribe"}))


@pytest.mark.parametrize(
    "use",
    [
        lambda: word_order(order("bribe", "Kid"), 0),
        lambda: OrderForm(None, "bribe", view(), {}, PLAN),
        lambda: suggestions(view(), knows(), "bribe"),
        lambda: Attempt(order("bribe", "Kid"), view(), knows(), []).pooled(inquiry),
    ],
    ids=["words", "form", "targets", "odds"],
)
def test_an_unknown_order_raises(use):
    with pytest.raises(KeyError, match="bribe"):
        use()


def test_an_order_without_a_skill_has_no_pool_to_give_odds_for():
    with pytest.raises(ValueError, match="guard"):
        Attempt(order("guard", "Kid"), view(), knows(), []).pooled(inquiry)
