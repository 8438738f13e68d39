"""The random legal player that the bot is measured against."""

from random import Random

from factions.rules.deals import Deal
from factions.rules.plan import check_orders, receiver_of
from tests.support.factions.players import Traded, random_plan


def random_legal_plan(view, reports, dice):
    """It aims only at what its faction has been told, so that it does hit people."""

    def latest(*topics, part="about"):
        return [getattr(lead, part) for lead in view.leads if lead.what in topics][-3:]

    known = Traded(codes=latest("suspect", "class"), victims=latest("robbery", "murder", "notebook"))
    plan = random_plan(Random(dice.below((view.name,), 2**32)), view, known, careless=0)
    # One who gave his coins away would be no measure of anybody.
    orders = [order for order in plan.orders if not isinstance(order, Deal)]
    checks = check_orders(view, orders, receiver_of(view, plan))
    return plan.model_copy(update={"orders": tuple(each.order for each in checks if not each.refusal)})
