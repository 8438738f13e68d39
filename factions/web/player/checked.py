"""A message as it was read, for the page on which it is checked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from factions.advice import plans
from factions.advice.cautions import Caution
from factions.text.reading import Piece, Reading, read
from factions.text.writing import write_orders
from factions.web.player.desk import Desk
from factions.web.player.listing import card
from factions.web.player.orders import fingerprint
from factions.wording.advice import word_caution
from factions.wording.reading import ASIDES, word_doubt
from gm.contract.rules import Json
from gm.web.pasting import Pasted

#: The start of a line of the written form.
_WRITTEN = re.compile(r"^\d+\. [«“]", re.MULTILINE)


def key_of(order: Json) -> str:
    """Names an earlier order even after some of its group have been given another."""
    return order["by"][0] if order["by"] else fingerprint(order)


@dataclass
class Checked:
    """A reading, and the plan that saving it would make."""

    desk: Desk
    pasted: Pasted

    @cached_property
    def reading(self) -> Reading:
        return read(self.pasted.text, self.desk.names)

    @cached_property
    def _new(self) -> Json:
        return self.desk.plan | self.reading.settings | {"orders": self.reading.orders}

    @cached_property
    def _earlier(self) -> list[Json]:
        """The orders that are in the list already, for those of whom the message says nothing."""
        left = ((order, self.reading.leaves(order)) for order in self.desk.plan["orders"])
        earlier = [order | {"by": group} for order, group in left if group or not order["by"]]
        return plans.repeat(self.desk.view, self._new, earlier)[0][len(self.reading.orders) :]

    def _stays(self, order: Json) -> bool:
        if self.pasted.unticked is None:
            # One who sends the written list back has deleted the lines that he does not want.
            return not _WRITTEN.search(self.pasted.text)
        return key_of(order) not in self.pasted.unticked

    @cached_property
    def content(self) -> Json:
        return self._new | {"orders": [*self.reading.orders, *filter(self._stays, self._earlier)]}

    @cached_property
    def _shown(self) -> list[Json]:
        return [*self.reading.orders, *self._earlier]

    @property
    def fingerprint(self) -> str:
        return fingerprint(self._new | {"orders": self._shown})

    @cached_property
    def _cautions(self) -> list[Caution]:
        return self.desk.cautions(self.content["orders"])

    def pieces(self) -> Iterator[Json]:
        for piece in self.reading.pieces:
            text = self.reading.shown(piece)
            bare = text.removeprefix("[s]").removesuffix("[/s]")
            asked = piece.aside == "struck" and bare in (self.pasted.request or "")
            yield {
                "start": piece.start,
                "text": bare,
                "orders": self._listed(piece.orders),
                "settings": self._new if piece.settings else None,
                "question": word_doubt(self.reading, piece),
                "mends": self._mends(piece),
                "aside": piece.aside,
                "why": _("Request to the GM") if asked else ASIDES[piece.aside] if piece.aside else "",
            }

    def _mends(self, piece: Piece) -> list[tuple[str, str]]:
        """Each as its label and the piece's new wording."""
        if piece.doubt and piece.doubt.why == "as_before":
            return (
                [(_("Take last turn's orders"), f"\n{last}\n")] if (last := self._last_orders(piece)) else []
            )
        typed = " ({})".format(_("as typed"))
        mends = self.reading.mends(piece).items()
        return [(choice.strip("=«»") + typed * choice.startswith("="), text) for choice, text in mends]

    def _last_orders(self, piece: Piece) -> str:
        """For those whom the piece names or, if it names nobody, for all who have no other order."""
        groups = (
            (
                order,
                [code for code in order["by"] if code in piece.people]
                if piece.people
                else self.reading.leaves(order),
            )
            for order in self.desk.last_orders
        )
        again = [order | {"by": group} for order, group in groups if group]
        # Without its numbers, since it is not a whole list.
        return re.sub(r"(?m)^\d+\. ", "", write_orders(again, get_language(), self.desk.names))

    def earlier(self) -> list[Json]:
        listed = zip(self._earlier, self._listed(self._earlier), strict=True)
        return [each | {"key": key_of(order), "stays": self._stays(order)} for order, each in listed]

    def _listed(self, orders: list[Json]) -> list[Json]:
        saved = self.content["orders"]
        about = [(saved[each.place], each) for each in self._cautions if each.place is not None]
        return [
            card(self.desk, order, self._shown.index(order), saved, (c for of, c in about if of == order))
            for order in orders
        ]

    def warnings(self) -> list[str]:
        return [word_caution(each) for each in self._cautions if each.place is None]

    def idle(self) -> list[str]:
        return [member.code for member in plans.idle(self.desk.view, self.content["orders"])]
