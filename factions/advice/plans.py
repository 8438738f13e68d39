"""What a list of orders amounts to, and last turn's orders made fit for this one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from factions.rules.checking import Check
from factions.rules.classes import Skill, pool
from factions.rules.deals import Deal
from factions.rules.plan import ORDERS, Plan, check_order
from factions.rules.view import Member, View
from gm.contract.matching import find
from gm.contract.rules import Json


def idle(view: View, orders: Sequence[Json]) -> list[Member]:
    busy = {code for order in orders for code in order["by"]}
    return [member for member in view.free if member.code not in busy]


def is_deal(order: Json) -> bool:
    return issubclass(ORDERS[order["do"]], Deal)


def held_by_rivals(view: View) -> list[str]:
    return [member.code for member in view.roster if member.status == "captive"]


def is_rescue(order: Json, own: Iterable[str]) -> bool:
    """Whether it is an attack on one of these codes of the faction's own (7.4)."""
    return order["do"] == "attack" and find(order.get("target", ""), own) is not None


def after_deals(view: View, orders: Sequence[Json]) -> View:
    """The view without the coins and captives that the list gives away, which go before anybody acts (12)."""
    given = sum(order["coins"] for order in orders if order["do"] == "give")
    gone = [order["target"] for order in orders if order["do"] in ("release", "hand_over")]
    kept = tuple(captive for captive in view.captives if not find(captive.code, gone))
    return replace(view, coins=max(view.coins - given, 0), captives=kept)


def guards_of_captive(code: str, orders: Sequence[Json]) -> list[str]:
    guards = (order for order in orders if order["do"] == "guard")
    return [
        guard
        for order in guards
        if order["captives"] or find(code, [order["target"]])
        for guard in order["by"]
    ]


def carriers(view: View, orders: Sequence[Json]) -> list[str | None]:
    """Who has each notebook once the list's passes are made."""
    passes = [order for order in orders if order["do"] == "pass"]
    free = [member.code for member in view.free]
    recipients = {
        find(each["notebook"], [book.id for book in view.notebooks]): find(each["to"], free)
        for each in passes
    }
    return [recipients.get(notebook.id, notebook.carrier) for notebook in view.notebooks]


def notebook_users(view: View, orders: Sequence[Json], receiver: str | None) -> dict[str, bool]:
    """Who may be ordered to use a notebook, and whether he is sure to have one (8.5)."""
    return ({receiver: False} if receiver else {}) | dict.fromkeys(filter(None, carriers(view, orders)), True)


def each_alone(order: Json, users: Mapping[str, bool]) -> list[Json]:
    """One order for each of the group. Of robbers, only those among the `notebook_users` use a notebook."""
    apart = [order | {"by": [code]} for code in order["by"]]
    # If none of them can, the orders are left for the rules to refuse.
    if order["do"] == "rob" and order.get("notebook") and not users.keys().isdisjoint(order["by"]):
        return [each | {"notebook": each["by"][0] in users} for each in apart]
    return apart or [order]


def successor(order: Json, earlier: list[Json], later: list[Json]) -> Json | None:
    """What has become of an order in the next revision of its list: itself, its edited form, or nothing."""
    if order in later:
        return order
    place, added = earlier.index(order), len(later) - len(earlier)
    rest_kept = earlier[:place] == later[:place] and earlier[place + 1 :] == later[place + 1 + added :]
    return later[place] if added >= 0 and rest_kept and later[place]["do"] == order["do"] else None


def checked(view: View, plan: Json) -> Check:
    """What the plan's orders have used up."""
    check = Check(view, plan["receiver"] or None)
    for place, given in enumerate(Plan(orders=plan["orders"]).orders):
        check_order(check, given, place)
    return check


class Available:
    """The people and notebooks that a plan leaves for one more order."""

    def __init__(self, view: View, plan: Json, among: Sequence[Member] | None = None) -> None:
        """With `among`, only those of the idle count."""
        self.view = view
        self.idle = idle(view, plan["orders"]) if among is None else among
        self.check = checked(view, plan)
        self.notebooks = list(self.check.notebooks.values())
        codes = {member.code for member in self.idle}
        self.carrier_idle = any(notebook.carrier in codes for notebook in self.notebooks)
        self.receiver_idle = plan["receiver"] in codes

    def can_roll(self, skill: Skill | None) -> bool:
        """Whether the idle have dice of this skill or, with no skill, whether anybody is idle."""
        classes = (member.class_ for member in self.idle)
        return bool(pool(self.view.settings.classes, classes, skill) if skill else self.idle)


def repeat(view: View, plan: Json, earlier: Sequence[Json]) -> tuple[list[Json], list[Json]]:
    """The plan's orders plus the earlier ones for whoever is idle; and those that are no longer legal."""
    check = checked(view, plan)
    orders, left_out = list(plan["orders"]), []
    free = {member.code for member in view.free}
    for order in earlier:
        living = [code for code in order["by"] if code in free]
        again = order | {"by": [code for code in living if code not in check.busy]}
        if (living and not again["by"]) or again in orders:
            continue
        if check_order(check, Plan.model_validate({"orders": [again]}).orders[0], len(orders)).refusal:
            left_out.append(order)
        else:
            orders.append(again)
    return orders, left_out
