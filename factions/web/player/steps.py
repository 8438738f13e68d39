"""The orders that a dossier or a report offers as next steps, each with its odds or as already given."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from django.utils.translation import gettext as _

from factions.advice import plans
from factions.advice.targets import Target
from factions.web.orders.catalogue import DESCRIPTIONS, offered
from factions.web.player.desk import Desk
from factions.wording import terms
from factions.wording.cases import STEPS
from factions.wording.odds import percent
from gm.contract.matching import fold
from gm.contract.rules import Json


@dataclass(frozen=True)
class Step:
    do: str
    target: str
    label: str
    #: The order's form or, once it is given, the list that has it.
    address: str
    ordered: bool
    #: Those who are given the order, or who are idle and have dice for it.
    by: list[str]
    odds: str


class Steps:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._address = desk.address("orders")
        self._odds: dict[tuple[object, ...], str] = {}

    def among(self, targets: Iterable[Target]) -> list[Step]:
        """Those that are ordered, or could be."""
        return [step for target in targets if (step := self._step(target.do, target.text))]

    def _step(self, do: str, target: str) -> Step | None:
        rescue = do == "attack" and fold(target) in self._own
        label = _("Rescue") if rescue else str(STEPS[do])
        if (by := self._given(do, target)) is not None:
            return Step(do, target, label, self._address, True, by, self._chance(do, target, by))
        if do not in self._kinds:
            return None
        address, idle = f"{self._address}{do}/?target={quote(target, safe='')}", self._idle(do)
        nobody = _("Nobody idle can do it.") if DESCRIPTIONS[do].rule.skill else ""
        return Step(do, target, label, address, False, idle, self._chance(do, target, idle) or nobody)

    @cached_property
    def _own(self) -> set[str]:
        return {fold(member.code) for member in self.desk.view.roster}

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
    def _idle_classes(self) -> dict[str, str]:
        return {member.code: member.class_ for member in self.desk.idle}

    def _idle(self, do: str) -> list[str]:
        if do == "write":
            return [
                code for code in plans.carriers(self.desk.view, self._orders) if code in self._idle_classes
            ]
        table, skill = self.desk.view.settings.classes, DESCRIPTIONS[do].rule.skill
        return [
            code for code, class_ in self._idle_classes.items() if skill and getattr(table[class_], skill)
        ]

    def _chance(self, do: str, target: str, by: list[str]) -> str:
        if not (by and DESCRIPTIONS[do].rule.skill):
            return ""
        # Only a captive's bonus makes odds depend on the target (7.2), and a page has dozens of targets.
        bonus = self.desk.view.captives and DESCRIPTIONS[do].rule.skill == "force"
        if (key := (do, target if bonus else "", *by)) not in self._odds:
            self._odds[key] = self._worded(do, target, by)
        return self._odds[key]

    def _worded(self, do: str, target: str, by: list[str]) -> str:
        groups = [order["by"] for order in self._orders if order["do"] == do and set(order["by"]) & set(by)]
        # Orders that are rolled apart have their odds in the list.
        if groups[1:] or not (odds := self.desk.exact_odds({"do": do, "by": by, "target": target})):
            return ""
        dice, figures = terms.dice(odds[0].dice), odds[0].figures
        if "confirmed" in figures:
            return _("%(dice)s: %(chance)s confirmed") % {
                "dice": dice,
                "chance": percent(figures["confirmed"]),
            }
        if "success" in figures:
            return _("%(dice)s: %(chance)s to succeed") % {
                "dice": dice,
                "chance": percent(figures["success"]),
            }
        return dice
