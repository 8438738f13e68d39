"""The orders that a dossier or a report offers as next steps, each with its odds or as already given."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from urllib.parse import quote, urlencode

from django.utils.translation import gettext as _

from factions.advice import plans
from factions.advice.spare import Spare
from factions.advice.targets import Target
from factions.rules.view import Member
from factions.web.orders.catalogue import DESCRIPTIONS, offered
from factions.web.player.desk import Desk
from factions.wording import terms
from factions.wording.cases import STEPS
from factions.wording.odds import percent, word_odds
from factions.wording.orders import heading
from gm.contract.matching import fold
from gm.contract.rules import Json
from gm.wording.signs import listed


@dataclass(frozen=True)
class Step:
    do: str
    target: str
    label: str
    icon: str
    #: The order's form or, once it is given, the list that has it.
    address: str
    ordered: bool
    #: Those who are given the order, or the idle who would be.
    by: list[str]
    #: Worked out on demand, since most steps are shown as bare links.
    odds: Callable[[], str]


class Steps:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._address = desk.address("orders")
        self._groups_sent: dict[tuple[str, bool], tuple[list[str], bool]] = {}
        self._odds: dict[tuple[object, ...], str] = {}

    def among(self, targets: Iterable[Target]) -> list[Step]:
        """Those that are ordered, or could be."""
        return [step for target in targets if (step := self._step(target.do, target.text))]

    def _step(self, do: str, target: str) -> Step | None:
        order = {"do": do, "target": target}
        name, icon = heading(order, self._held)
        rescue = plans.is_rescue(order, self._held)
        label = name if rescue else str(STEPS[do])
        if (by := self._given(do, target)) is not None:
            return Step(
                do, target, label, "check", self._address, True, by, partial(self._chance, do, target, by)
            )
        if do not in self._kinds:
            return None
        idle, ticked = self._group(do, rescue)
        query = urlencode({"target": target, "by": idle if ticked else []}, doseq=True, quote_via=quote)
        address = f"{self._address}{do}/?{query}"
        return Step(do, target, label, icon, address, False, idle, partial(self._chance, do, target, idle))

    @cached_property
    def _held(self) -> list[str]:
        return plans.held_by_rivals(self.desk.view)

    @cached_property
    def _kinds(self) -> set[str]:
        # As if everybody were idle: a lead is worth taking somebody off another order.
        return offered(self.desk.view, self.desk.plan | {"orders": []}) if self.desk.may_send else set()

    @cached_property
    def _orders(self) -> list[Json]:
        """A GM who only looks at a seat may not see what it has saved."""
        hidden = self.desk.viewing and not self.desk.may_send
        return [] if hidden else list(self.desk.plan["orders"])

    @cached_property
    def _groups(self) -> dict[tuple[str, str], list[str]]:
        groups: dict[tuple[str, str], list[str]] = {}
        for order in self._orders:
            aim = order.get(DESCRIPTIONS[order["do"]].target_field) or ""
            groups.setdefault((order["do"], fold(aim)), []).extend(order["by"])
        return groups

    def _given(self, do: str, target: str) -> list[str] | None:
        if do == "guard":
            return plans.guards_of_captive(target, self._orders) or None
        return self._groups.get((do, fold(target)))

    @cached_property
    def _spare(self) -> Spare:
        return Spare(self.desk.view, self.desk.plan)

    def _group(self, do: str, rescue: bool) -> tuple[list[str], bool]:
        """Those whom a suggestion would send, or else all who have the dice; and whether to tick them."""
        if (do, rescue) not in self._groups_sent:
            advised, skill = self._advised(do, rescue), DESCRIPTIONS[do].rule.skill
            able = (each for each in self._spare.idle if skill and getattr(self._spare.stats(each), skill))
            self._groups_sent[do, rescue] = [each.code for each in advised or able], bool(advised and skill)
        return self._groups_sent[do, rescue]

    def _advised(self, do: str, rescue: bool) -> list[Member]:
        spare, skill = self._spare, DESCRIPTIONS[do].rule.skill
        if do == "write":
            return spare.writers
        if do == "attack":
            return spare.raiders(rescue=rescue)
        among = spare.idle if skill == "investigation" else spare.empty_handed
        return spare.ablest(skill, among) if skill else []

    def _chance(self, do: str, target: str, by: list[str]) -> str:
        if not (skill := DESCRIPTIONS[do].rule.skill):
            return ""
        if not by:
            return _("Nobody idle can do it.")
        # An inquiry's odds are the same for each of a page's dozens of targets.
        if (key := (do, target if skill == "force" else "", *by)) not in self._odds:
            self._odds[key] = self._worded(do, target, by)
        return self._odds[key]

    def _worded(self, do: str, target: str, by: list[str]) -> str:
        given = [order for order in self._orders if order["do"] == do and set(order["by"]) & set(by)]
        order = given[0] if given else {"do": do, "by": by, "target": target}
        # Orders that are rolled apart have their odds in the list.
        if given[1:] or not (odds := self.desk.exact_odds(order)):
            return ""
        dice, figures = terms.dice(odds[0].dice), odds[0].figures
        if "confirmed" in figures:
            return _("%(dice)s: %(chance)s confirmed") % {
                "dice": dice,
                "chance": percent(figures["confirmed"]),
            }
        if odds[0].risks:
            risks = word_odds(odds[0], DESCRIPTIONS[do]).in_brief
            return f"{dice}: {listed(f'{name} {span}' for name, span in risks)}"
        return _("%(dice)s: %(chance)s to succeed") % {"dice": dice, "chance": percent(figures["success"])}
