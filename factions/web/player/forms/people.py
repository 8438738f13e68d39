"""The picker for an order's group: the idle, class by class."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from factions.advice import plans
from factions.rules.classes import CLASSES, Class
from factions.rules.plan import ORDERS
from factions.rules.recruiting import RECRUITS
from factions.rules.view import Member, View
from factions.wording import terms
from gm.contract.rules import Json
from gm.wording.signs import listed


@dataclass(frozen=True)
class Person:
    member: Member
    picked: bool
    carrier: bool
    #: The number of the order that he is busy with. He is listed only if he was picked all the same.
    busy: int | None


@dataclass(frozen=True)
class Rank:
    class_: Class
    people: Sequence[Person]
    #: What each of them brings to this kind of order, as a number to sort by and in words.
    worth: int
    ability: str

    @property
    def any_picked(self) -> bool:
        return any(person.picked for person in self.people)


def ranks(view: View, do: str, picked: Collection[str], plan: Json, place: int) -> list[Rank]:
    """The ablest class first. `place` is that of the order being edited, whose own group counts as idle."""
    orders = plan["orders"]
    busy = {code: at + 1 for at, order in enumerate(orders) if at != place for code in order["by"]}
    carriers = plans.carriers(view, orders)
    only = {"write": [*carriers, plan["receiver"]], "destroy": carriers, "discard": carriers}.get(do)
    able = {member.code for member in view.free if only is None or member.code in only}
    people = [
        Person(member, member.code in picked, member.code in carriers, busy.get(member.code))
        for member in view.free
        if member.code in picked or (member.code in able and member.code not in busy)
    ]
    by_class = {class_: [each for each in people if each.member.class_ == class_] for class_ in CLASSES}
    found = [Rank(class_, its, *_ability(view, do, class_)) for class_, its in by_class.items() if its]
    return sorted(found, key=lambda rank: -rank.worth)


def _ability(view: View, do: str, class_: Class) -> tuple[int, str]:
    if do == "recruit":
        needs = RECRUITS[class_]
        each = listed(f"{terms.CLASSES[wanted]} {face}+" for wanted, face in needs.items())
        anyone = _("any class") + f" {max(needs.values())}+" if len(needs) == len(CLASSES) else ""
        return len(needs), anyone or each or _("recruits nobody")
    skill = ORDERS[do].skill
    if skill is None:
        return 1, ""
    dice = getattr(view.settings.classes[class_], skill)
    return dice, _("%(dice)s a head") % {"dice": terms.dice(dice)}
