"""What the pages need to know about a kind of order."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, TypeVar

from django.utils.translation import gettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from factions.advice.dossier import Dossier
from factions.advice.odds import Attempt, Odds
from factions.advice.plans import Available
from factions.advice.targets import Target
from factions.rules.classes import Class
from factions.rules.events import Notice
from factions.rules.order import Order
from factions.rules.plan import ORDERS
from factions.rules.view import View
from factions.web.orders.fields import Fields, FormContext
from factions.wording import terms
from factions.wording.text import Line, code
from gm.contract.rules import Json

FigureLabels = Mapping[str, StrOrPromise]
EventWording = Mapping[Notice, Callable[[Json], Line]]

SUCCESS: FigureLabels = {"success": pgettext_lazy("odds", "success")}


class Description(ABC):
    """One kind of order. A subclass gives `do`, `label`, `brief` and the abstract methods."""

    #: The same key as in the order's rule.
    do: ClassVar[str]
    label: ClassVar[StrOrPromise]
    #: The rule in a sentence or two.
    brief: ClassVar[StrOrPromise]

    @property
    def rule(self) -> type[Order]:
        return ORDERS[self.do]

    # The menu

    def is_offered(self, available: Available) -> bool:
        return available.can_roll(self.rule.skill)

    # The form

    #: Whether characters are picked to carry it out.
    has_group: ClassVar[bool] = True
    #: Whether several may be picked for an order that one does alone, each getting an order of his own.
    one_order_each: ClassVar[bool] = False
    #: Whether a new order starts with an idle carrier of a notebook picked.
    starts_with_carrier: ClassVar[bool] = False
    #: The field that a suggested target fills.
    target_field: ClassVar[str] = "target"
    #: Shown beside a suggested target that is one of the faction's own.
    own_target_hint: ClassVar[StrOrPromise] = ""

    @abstractmethod
    def fields(self, context: FormContext) -> Fields:
        """Named as the rule's fields, without `by` and `despite_losses`."""

    @property
    def asks_despite_losses(self) -> bool:
        return self.has_group and not self.rule.solo

    def targets(self, view: View, dossier: Dossier) -> list[Target]:
        """Suggestions for the target field, the likeliest first."""
        return []

    def candidates(self, view: View, plan: Json) -> Collection[str | None]:
        """The codes of those who are listed for the group."""
        return {member.code for member in view.free}

    def ability(self, view: View, class_: Class) -> tuple[int, str]:
        """What a character of this class brings to the group, as a number to sort by and in words."""
        if self.rule.skill is None:
            return 1, ""
        dice = getattr(view.settings.classes[class_], self.rule.skill)
        return dice, gettext("%(dice)s a head") % {"dice": terms.dice(dice)}

    # Lists and reports

    #: The outcome of an order that cannot miss.
    done: ClassVar[StrOrPromise] = ""
    #: How each event reads that only this kind of order causes.
    events: ClassVar[EventWording] = {}

    @abstractmethod
    def subject(self, order: Json) -> str:
        """What follows the label in the order's title, if anything."""

    def notes(self, order: Json) -> list[str]:
        """The tags after the order's title."""
        return []

    # The odds

    #: Labels for the figures of `odds`: those shown as percentages, and those shown as amounts.
    chances: ClassVar[FigureLabels] = {}
    averages: ClassVar[FigureLabels] = {}

    @abstractmethod
    def odds(self, attempt: Attempt) -> list[Odds]:
        """The odds that can be counted on, then the conditional ones; none for an order without dice."""


Described = TypeVar("Described", bound=Description)


@dataclass
class MenuGroup:
    title: StrOrPromise
    descriptions: list[Description] = field(default_factory=list)

    def add(self, description: type[Described]) -> type[Described]:
        """A class decorator. Orders are listed as they are added."""
        self.descriptions.append(description())
        return description


def named(order: Json, key: str) -> str:
    """The code or name in one of an order's fields, as a subject."""
    return code(order[key]) if order.get(key) else ""
