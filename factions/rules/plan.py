"""All that a faction sends for a turn, and its check (2.1, 2.2)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, get_args

from pydantic import Field, TypeAdapter

from dice import Key
from factions.limits import MAX_ORDERS
from factions.rules.captives import Execute
from factions.rules.checking import Check
from factions.rules.deals import Give, HandOver, Release
from factions.rules.fights import Attack
from factions.rules.gathering import Gather
from factions.rules.guards import Guard
from factions.rules.inquiries import FindEnemySponsors, FindFaction, FindName, Inquest
from factions.rules.money import FindSponsors, Neutralise, Rob
from factions.rules.notebooks import GiveUp, Hide, Pass, Retrieve, Write
from factions.rules.order import Order
from factions.rules.quotas import Quota
from factions.rules.recruiting import Recruit
from factions.rules.refusals import Refusal, Why
from factions.rules.shapes import Shape, Typed
from factions.rules.view import View
from factions.rules.world import Mode
from gm.contract.matching import find, key_fold

AnyOrder = Annotated[
    FindSponsors
    | Rob
    | Neutralise
    | Recruit
    | Attack
    | Guard
    | Execute
    | Write
    | Pass
    | Hide
    | Retrieve
    | GiveUp
    | Gather
    | Inquest
    | FindName
    | FindFaction
    | FindEnemySponsors
    | Give
    | Release
    | HandOver,
    Field(discriminator="do"),
]
ORDER: TypeAdapter[AnyOrder] = TypeAdapter(AnyOrder)
#: Each kind of order, by its `do`.
ORDERS: dict[str, type[Order]] = {
    do: shape
    for shape in get_args(get_args(AnyOrder)[0])
    for do in get_args(shape.model_fields["do"].annotation)
}


class Plan(Shape):
    orders: tuple[AnyOrder, ...] = Field(default=(), max_length=MAX_ORDERS)
    #: The standing defence mode (5.4) from this turn on; None leaves it as it is.
    defence: Mode | None = None
    #: The standing receiver (8.5) from this turn on; None leaves him, and "" names nobody.
    receiver: Typed | None = None


@dataclass(frozen=True, slots=True)
class Checked:
    order: Order
    #: The group, spelled as in the roster.
    group: tuple[str, ...] = ()
    refusal: Refusal | None = None


def kept_orders(view: View) -> tuple[AnyOrder, ...]:
    """Last turn's guard orders and standing orders, each for whoever of its group is still free, if any."""
    free = {member.code for member in view.free}
    orders = (order | {"by": [code for code in order["by"] if code in free]} for order in view.kept)
    return tuple(map(ORDER.validate_python, orders))


def silent_plan(view: View) -> Plan:
    """What a faction does when it sends nothing (2.6)."""
    return Plan(orders=tuple(order for order in kept_orders(view) if order.by))


def receiver_of(view: View, plan: Plan) -> str | None:
    """Who receives notebooks under this plan. Raises Refusal if it names somebody who cannot."""
    if plan.receiver is None:
        return view.receiver
    if not plan.receiver:
        return None
    code = find(plan.receiver, (member.code for member in view.roster if member.status != "dead"))
    if code is None:
        raise Refusal(Why.NOT_OURS, "receiver", code=plan.receiver)
    return code


def receiver_or_standing(view: View, plan: Plan) -> str | None:
    """Who receives notebooks under this plan; the standing receiver if it names somebody who cannot."""
    try:
        return receiver_of(view, plan)
    except Refusal:
        return view.receiver


def check_orders(view: View, orders: Sequence[Order], receiver: str | None) -> list[Checked]:
    """Check a plan as it comes in, against the rules and the quotas. Resolving a turn ignores quotas."""
    check, quota = Check(view, receiver), Quota(view)
    return [
        Checked(order, refusal=full) if (full := quota.take(order)) else check_order(check, order, place)
        for place, order in enumerate(orders)
    ]


def check_order(check: Check, order: Order, place: int) -> Checked:
    try:
        if order.standing and not order.may_stand:
            raise Refusal(Why.CANNOT_STAND, "standing")
        group = check.group(order.by)
        order.check_group([member.class_ for member in group], check.view.settings.classes)
        order.check(check, group)
    except Refusal as refusal:
        return Checked(order, refusal=refusal)
    codes = tuple(member.code for member in group)
    check.busy.update(dict.fromkeys(codes, place))
    return Checked(order, codes)


def order_keys(faction: str, orders: Sequence[Order]) -> list[Key]:
    """The key of each order's dice: its kind, its subject and how many like it come before.

    No group and no place in the list goes in, so changing one order rerolls none unlike it.
    """
    seen: Counter[tuple[str, str]] = Counter()
    keys: list[Key] = []
    for order in orders:
        like = (order.do, key_fold(order.subject))
        keys.append((faction, *like, seen[like]))
        seen[like] += 1
    return keys
