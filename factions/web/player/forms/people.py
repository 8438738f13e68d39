"""The picker for an order's group: the idle, class by class."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from factions.advice import plans
from factions.rules.classes import Class
from factions.rules.view import Member, View
from factions.web.orders.description import Description
from gm.contract.rules import Json


@dataclass(frozen=True)
class Person:
    member: Member
    picked: bool
    carrier: bool
    #: The number of the order that he is busy with. He is listed only if he was picked all the same.
    busy: int | None


@dataclass(frozen=True)
class ClassGroup:
    class_: Class
    people: Sequence[Person]
    #: What each of them brings to this kind of order, as a number to sort by and in words.
    worth: int
    ability: str

    @property
    def any_picked(self) -> bool:
        return any(person.picked for person in self.people)


def class_groups(
    view: View, description: Description, picked: Collection[str], plan: Json, place: int
) -> list[ClassGroup]:
    """Who can be picked, the ablest class first. The group of the order at `place` counts as idle."""
    orders = plan["orders"]
    busy = {code: at + 1 for at, order in enumerate(orders) if at != place for code in order["by"]}
    carriers = plans.carriers(view, orders)
    able = description.candidates(view, plan)
    people = [
        Person(member, member.code in picked, member.code in carriers, busy.get(member.code))
        for member in view.free
        if member.code in picked or (member.code in able and member.code not in busy)
    ]
    by_class = {
        class_: [each for each in people if each.member.class_ == class_] for class_ in view.settings.classes
    }
    found = [
        ClassGroup(class_, its, *description.ability(view, class_)) for class_, its in by_class.items() if its
    ]
    return sorted(found, key=lambda group: -group.worth)
