"""The ruling that changes, adds or cancels an order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from dice import Key
from factions.rules.checking import Check
from factions.rules.order import Order
from factions.rules.plan import AnyOrder, Checked, check_order
from factions.rules.refusals import Refusal, Why
from factions.rules.shapes import Shape, Typed
from factions.rules.view import View
from gm.contract.matching import key_fold


@dataclass(frozen=True, slots=True)
class Slot:
    """A place in a faction's list. It keeps the key of its dice whatever the GM does to the others."""

    order: Order
    key: Key
    ruled: Literal["", "changed", "added", "cancelled"] = ""


def check_slots(view: View, slots: Sequence[Slot], receiver: str | None) -> list[Checked]:
    """A cancelled order keeps its place, and leaves its group idle."""
    check = Check(view, receiver)
    return [
        Checked(slot.order) if slot.ruled == "cancelled" else check_order(check, slot.order, place)
        for place, slot in enumerate(slots)
    ]


class Overrule(Shape):
    do: Literal["order"] = "order"
    faction: Typed
    #: The order as it stood, in full, so that the ruling cannot hit another. None to add one.
    was: AnyOrder | None = None
    #: The order as it is to be. None cancels it.
    now: AnyOrder | None = None

    def applied(self, view: View, slots: Sequence[Slot], receiver: str | None) -> list[Slot]:
        """The list after this ruling. Raises Refusal if the new order is one that the rules would reject."""
        standing = (
            at for at, slot in enumerate(slots) if slot.order == self.was and slot.ruled != "cancelled"
        )
        place = next(standing, len(slots))
        old = slots[place] if place < len(slots) else None
        if self.now == self.was:
            raise Refusal(Why.NO_CHANGE, "do")
        if self.now and (old or not self.was):
            added = old is None or old.ruled == "added"
            new = Slot(self.now, self._key(self.now, old, slots), "added" if added else "changed")
        elif old:
            new = replace(old, ruled="cancelled")
        else:
            raise Refusal(Why.NO_SUCH_ORDER, "do")
        changed = [*slots[:place], new, *slots[place + 1 :]]
        if refusal := check_slots(view, changed, receiver)[place].refusal:
            raise refusal
        return changed

    def _key(self, order: Order, old: Slot | None, slots: Sequence[Slot]) -> Key:
        """The old order's key if kind and subject are unchanged, else the first free one (`order_keys`)."""
        like = (self.faction, order.do, key_fold(order.subject))
        if old and old.key[:3] == like:
            return old.key
        taken = {slot.key for slot in slots}
        return next(key for repeat in count() if (key := (*like, repeat)) not in taken)
