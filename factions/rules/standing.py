"""Orders that go on from turn to turn: guards (2.6), and those marked as standing (2.7)."""

from collections.abc import Iterable

from factions.rules.plan import Checked, check_orders, kept_orders
from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.rulings.orders import Slot
from factions.rules.view import view_of
from gm.contract.rules import Json


def keep(play: Play, faction: str, listed: Iterable[tuple[Slot, Checked]]) -> None:
    """Put this turn's lasting orders in place of last turn's."""
    kept = []
    for slot, checked in listed:
        if not (order := slot.order.lasting()):
            continue
        refusal = Refusal(Why.BY_THE_GM) if slot.ruled == "cancelled" else checked.refusal
        if refusal is None:
            kept.append(order.model_dump(mode="json") | {"by": list(checked.group)})
        elif order.standing:
            _tell_stopped(play, faction, order.model_dump(mode="json"), refusal)
    play.change_faction(faction, kept=tuple(kept))


def stop_pointless(play: Play) -> None:
    """End the standing orders that have no more point or are no longer legal, by their faction's own view."""
    for faction in play.world.playing():
        if any(order.get("standing") for order in faction.kept):
            _review(play, faction.name)


def _review(play: Play, faction: str) -> None:
    view = view_of(play.world, faction)
    checks = check_orders(view, kept_orders(view), view.receiver)
    kept = []
    for stored, checked in zip(view.kept, checks, strict=True):
        order = checked.order
        if order.standing and (why := order.fulfilled(view, play.removed[faction])):
            _tell_stopped(play, faction, stored, Refusal(why))
        elif order.standing and checked.refusal:
            _tell_stopped(play, faction, stored, checked.refusal)
        else:
            kept.append(stored)
    play.change_faction(faction, kept=tuple(kept))


def _tell_stopped(play: Play, faction: str, order: Json, why: Refusal) -> None:
    play.tell(faction, "order_stopped", order=order, why={"code": why.why.value, "data": why.data})
