"""The easy bot: the ordinary one, but slow to strike and fond of robbing, which leaves trails to follow."""

from collections.abc import Iterator

from dice import Dice
from factions import bot
from factions.limits import MAX_ORDERS
from factions.rules.money import Rob
from factions.rules.plan import AnyOrder, Plan
from factions.rules.view import View

#: The orders that hurt a rival or strengthen the bot, of which it gives one in so many.
EARNEST = ("attack", "write", "neutralise", "recruit")
ONE_IN = 6
#: Until this turn it gives none of them.
WAKES = 6


def plan(view: View, reports: bot.Reports, dice: Dice) -> Plan:
    best = bot.plan(view, reports, dice)
    orders: list[AnyOrder] = []
    for place, order in enumerate(best.orders):
        lazy = view.turn < WAKES or dice.below((view.name, "earnest", place), ONE_IN)
        orders += _robberies(view, order.by) if lazy and order.do in EARNEST else [order]
    return best.model_copy(update={"orders": tuple(orders[:MAX_ORDERS])})


def _robberies(view: View, codes: tuple[str, ...]) -> Iterator[Rob]:
    for member in view.free if view.kind != "police" else ():
        if member.code in codes and view.settings.classes[member.class_].robbery:
            yield Rob(by=(member.code,))
