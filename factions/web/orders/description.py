"""What the pages need to know about a kind of order."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar, TypeVar

from django.utils.translation import gettext, gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from factions.advice.dossier import Dossier
from factions.advice.odds import Attempt, Figures, Odds, any_of
from factions.advice.plans import Available
from factions.advice.targets import Target
from factions.rules.classes import Class
from factions.rules.events import Notice
from factions.rules.order import Order
from factions.rules.plan import ORDERS
from factions.rules.view import View
from factions.rules.world import Settings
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

    #: Whether it is aimed at a rival's code, which a faction has to learn first.
    needs_lead: ClassVar[bool] = False

    def in_figures(self, settings: Settings) -> str:
        """What follows `brief` on the form. A report has only `brief`, which no amendment makes untrue."""
        return ""

    def is_offered(self, available: Available) -> bool:
        return available.can_roll(self.rule.skill)

    # The form

    #: Whether characters are picked to carry it out.
    has_group: ClassVar[bool] = True
    #: Whether several may be picked for an order that one does alone, each getting an order of his own.
    one_order_each: ClassVar[bool] = False
    #: What comes of ticking "each on his own", which any order that pools dice has.
    apart_hint: ClassVar[StrOrPromise] = gettext_lazy("Each one that you pick gets an order of his own.")
    #: When the order stops by itself, if it is marked as standing (2.7).
    standing_hint: ClassVar[StrOrPromise] = gettext_lazy("Until you change it, even if you send nothing.")
    #: Whether a new order starts with an idle carrier of a notebook picked.
    starts_with_carrier: ClassVar[bool] = False
    #: The field that a suggested target fills.
    target_field: ClassVar[str] = "target"
    #: The frame of a target's face, if he is no ordinary person.
    target_frame: ClassVar[str] = ""
    #: Shown beside a suggested target that is one of the faction's own.
    own_target_hint: ClassVar[StrOrPromise] = ""

    @abstractmethod
    def fields(self, context: FormContext) -> Fields:
        """Named as the rule's fields, without `by`, `despite_losses` and `standing`."""

    @property
    def asks_despite_losses(self) -> bool:
        return self.has_group and not self.rule.solo

    @property
    def asks_standing(self) -> bool:
        return self.rule.may_stand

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
    #: Whether the chances are all the outcomes of one roll, which a bar can then show.
    outcomes_add_up: ClassVar[bool] = False
    #: The labels of chances that read otherwise for several orders together.
    chances_apart: ClassVar[FigureLabels] = {"success": pgettext_lazy("odds", "at least one success")}

    @abstractmethod
    def odds(self, attempt: Attempt) -> list[Odds]:
        """The odds that can be counted on, then the conditional ones; none for an order without dice."""

    def combined(self, each: list[Figures]) -> Figures:
        """The figures of orders that are rolled apart: a chance is of at least once, and averages add up."""
        columns = {name: [figures[name] for figures in each] for name in each[0]}
        return {
            name: any_of(values) if name in self.chances else sum(values, Fraction())
            for name, values in columns.items()
        }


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
