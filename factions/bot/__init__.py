"""A player that needs no person. It is given a faction's view and reports, and so can know no secret."""

from collections.abc import Sequence

from dice import Dice
from factions.bot import growing, hunting, protecting
from factions.bot.founding import found
from factions.bot.intel import Intel, Reports
from factions.bot.jobs import assign
from factions.limits import MAX_ORDERS
from factions.rules.plan import Plan
from factions.rules.quotas import Quota
from factions.rules.view import View
from gm.contract.rules import Json

__all__ = ["TURN_LIMIT", "Reports", "found", "plan"]

#: The turn limit of a game that may be left to bots, so that it always ends.
TURN_LIMIT = 40


def plan(view: View, reports: Reports, dice: Dice) -> Plan:
    """List all that is worth doing, and give each free character the job to which he adds most."""
    intel = Intel(view, reports)
    passes, notebooks = protecting.move_notebooks(intel)
    carriers: Sequence[str] = [each.carrier for each in notebooks if each.carrier]
    jobs = [
        *hunting.jobs(intel, carriers),
        *protecting.jobs(intel, notebooks),
        *growing.jobs(intel, carriers, dice),
    ]
    orders: list[Json] = [*passes, *assign(jobs, view, carriers)]
    wanted, quota = Plan.model_validate({"orders": orders[:MAX_ORDERS]}).orders, Quota(view)
    fitting = tuple(order for order in wanted if not quota.take(order))
    return Plan(orders=fitting, defence=intel.mode, receiver=view.receiver or "")
