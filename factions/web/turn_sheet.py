"""What a faction's turn sheet is made of. Like its pages, it comes from the desk and never from the truth."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import get_language

from factions import store
from factions.advice import plans
from factions.advice.dossier import Drawer
from factions.advice.open_leads import open_files
from factions.limits import MAX_SHEET_LEADS
from factions.rules.classes import Class, Stats
from factions.rules.deals import Deal
from factions.rules.view import Member, PublicFaction
from factions.text.writing import write_orders
from factions.web.orders.catalogue import DESCRIPTIONS
from factions.web.player.desk import Desk
from factions.web.player.forms.founding import FoundingForm
from factions.wording.dossier import DRAWERS, word_claim
from gm.contract.rules import Json

_DRAWERS: tuple[Drawer, ...] = ("suspect", "crime", "faction")
#: For an example, the order that each skill is rolled for.
_ERRANDS = {"investigation": "gather", "robbery": "rob", "sponsors": "find_sponsors"}


@dataclass
class TurnSheet:
    desk: Desk

    def founding(self) -> FoundingForm:
        return FoundingForm(None, store.opening(self.desk.seat.game).settings, {})

    def ranks(self) -> Iterator[tuple[Class, Stats, list[Member]]]:
        view = self.desk.view
        for class_, stats in view.settings.classes.items():
            if members := [member for member in view.free if member.class_ == class_]:
                yield class_, stats, members

    def held(self) -> list[Member]:
        return [member for member in self.desk.view.roster if member.status == "captive"]

    def rivals(self) -> list[PublicFaction]:
        return [each for each in self.desk.view.factions if each.name in self.desk.view.rivals]

    def leads(self) -> list[Json]:
        return self.desk.from_dossier(("open leads",), self._leads)

    def _leads(self) -> list[Json]:
        drawers = ((each, list(open_files(self.desk.view, self.desk.dossier, each))) for each in _DRAWERS)
        return [
            {
                "title": DRAWERS[drawer],
                "files": [
                    (file.title, [(word_claim(claim, drawer), claim.grade) for claim in file.claims])
                    for file in files[:MAX_SHEET_LEADS]
                ],
                "older": len(files[MAX_SHEET_LEADS:]),
            }
            for drawer, files in drawers
            if files
        ]

    @property
    def sent(self) -> bool:
        return bool(self.desk.saved and not self.desk.saved.dropped)

    @cached_property
    def orders(self) -> list[Json]:
        """What the player would start from: this turn's orders if he has sent any, and else his last."""
        plan: list[Json] = self.desk.plan["orders"]
        return plan if self.sent else self.desk.last_orders or plan

    def orders_text(self) -> str:
        return write_orders(self.orders, get_language(), self.desk.names)

    def block(self) -> str:
        """The orders that it ends with, which a player may send back."""
        return self.orders_text() if self.orders else self.example_text()

    def idle(self) -> list[str]:
        return [member.code for member in plans.idle(self.desk.view, self.orders)]

    def lost(self) -> list[str]:
        """Those in the orders who can take none now."""
        named = {code for order in self.orders for code in order["by"]}
        return sorted(named - {member.code for member in self.desk.view.free})

    def kinds_of_order(self) -> list[object]:
        deals = self.desk.view.settings.deals
        return [each.label for each in DESCRIPTIONS.values() if deals or not issubclass(each.rule, Deal)]

    def example_text(self) -> str:
        """Each at what he does best, among the orders that need no target."""
        skills = [skill for skill in _ERRANDS if (skill, self.desk.view.kind) != ("robbery", "police")]
        groups: dict[str, list[str]] = {}
        for _class, stats, members in self.ranks():
            dice = {skill: getattr(stats, skill) for skill in skills}
            if dice[best := max(dice, key=dice.__getitem__)]:
                groups.setdefault(_ERRANDS[best], []).extend(member.code for member in members)
        return write_orders(
            [{"do": do, "by": by} for do, by in groups.items()], get_language(), self.desk.names
        )
