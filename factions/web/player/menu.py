"""The ways into an order's form: from a person, from a class, and from the kind of order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.urls import reverse
from django.utils.translation import ngettext

from factions import KEY
from factions.advice import plans
from factions.advice.needs import unrescued
from factions.rules.classes import Class, in_order, pool
from factions.rules.view import Member
from factions.web.orders import notebooks
from factions.web.orders.catalogue import DESCRIPTIONS, offered
from factions.web.orders.description import Description
from factions.web.player.desk import Desk
from factions.wording import icons, terms
from factions.wording.odds import WordedOdds
from factions.wording.orders import heading
from gm.contract.matching import find
from gm.contract.rules import Json

#: With more idle people than this, they are shown by class.
MOST_CARDS = 9
TILES = 6
#: The first of these that are on offer get a tile each.
_USUAL = ("gather", "inquest", "find_name", "attack", "guard", "recruit", "rob", "find_sponsors")
#: What a notebook's owner seldom does with it.
_SELDOM = {each.do for each in notebooks.GROUP.descriptions} - {"write", "retrieve"}


@dataclass(frozen=True)
class Entry:
    do: str
    label: object
    icon: str
    address: str
    #: What the people at hand bring to it.
    hint: str = ""
    dice: int = 0
    brief: object = ""
    odds: list[WordedOdds] = field(default_factory=list)


@dataclass(frozen=True)
class Menu:
    #: Writing a name, and a rescue.
    banners: list[Entry]
    tiles: list[Entry]
    links: list[Entry]
    seldom: list[Entry]


def menu(desk: Desk) -> Menu:
    entries = {entry.do: entry for entry in _entries(desk, desk.idle)}
    banners = [entries.pop("write")] if "write" in entries else []
    banners += _rescue(desk) if "attack" in entries else ()
    tiles = [entries.pop(do) for do in [do for do in _USUAL if do in entries][:TILES]]
    links = [entry for entry in entries.values() if entry.do not in _SELDOM]
    return Menu(banners, tiles, links, [entry for entry in entries.values() if entry.do in _SELDOM])


def idle_classes(desk: Desk) -> list[tuple[Class, list[Member]]]:
    """The idle by class, if they are too many for a card each."""
    idle = desk.idle
    classes = in_order({member.class_ for member in idle}) if len(idle) > MOST_CARDS else []
    return [(class_, [member for member in idle if member.class_ == class_]) for class_ in classes]


def asked_for(desk: Desk, plan: Json) -> list[Member]:
    """The idle whom the address names, by `?by=CODE` or by `?all=CLASS`."""
    query = desk.request.GET
    codes, classes = query.getlist("by"), query.getlist("all")
    idle = plans.idle(desk.view, plan["orders"])
    return [member for member in idle if member.class_ in classes or find(member.code, codes)]


def jobs(desk: Desk, group: Sequence[Member]) -> Menu:
    """What these people can do, the most dice first, and last what has nobody to be aimed at yet."""
    query = {"by": group[0].code} if len(group) == 1 else {"all": group[0].class_}
    found = [each for each in _entries(desk, group, **query) if DESCRIPTIONS[each.do].has_group]
    banners = [entry for entry in found if entry.do == "write"]
    banners += _rescue(desk, **query) if any(entry.do == "attack" for entry in found) else ()
    usual = (entry for entry in found if entry.do not in (*_SELDOM, "write"))
    links = sorted(usual, key=lambda entry: (_aimless(desk, entry.do), -entry.dice))
    return Menu(banners, [], links, [entry for entry in found if entry.do in _SELDOM])


def _aimless(desk: Desk, do: str) -> bool:
    return DESCRIPTIONS[do].needs_lead and not desk.targets(do)


def _entries(desk: Desk, group: Sequence[Member], **query: str) -> Iterator[Entry]:
    kinds = offered(desk.view, desk.plan, group)
    return (_entry(desk, each, group, query) for do, each in DESCRIPTIONS.items() if do in kinds)


def _entry(desk: Desk, description: Description, group: Sequence[Member], query: dict[str, str]) -> Entry:
    """With a `query`, which names the group, the entry has their odds."""
    do, skill, table = description.do, description.rule.skill, desk.view.settings.classes
    dice = pool(table, (member.class_ for member in group), skill) if skill else 0
    odds = desk.odds({"do": do, "by": [member.code for member in group]})[:1] if query and dice else []
    hint = terms.dice(dice) if dice else _hint(desk, do, group)
    address = _address(desk, do, query)
    return Entry(do, description.label, icons.ORDERS[do], address, hint, dice, description.brief, odds)


def _address(desk: Desk, do: str, query: dict[str, str]) -> str:
    return reverse(f"{KEY}:order", args=[desk.seat.game.slug, desk.seat.number, do], query=query)


def _hint(desk: Desk, do: str, group: Sequence[Member]) -> str:
    view = desk.view
    if do == "recruit":
        return terms.coins(view.coins)
    if do == "guard":
        return terms.dice(sum(view.settings.classes[member.class_].defence_dice for member in group))
    carriers = plans.carriers(view, desk.plan["orders"]) if do == "write" else ()
    if uses := sum(member.code in carriers for member in group):
        return ngettext("%(number)s name this turn", "%(number)s names this turn", uses) % {"number": uses}
    return ""


def _rescue(desk: Desk, **query: str) -> list[Entry]:
    """Aimed at the first captive whom the plan does not rescue yet."""
    if not (held := unrescued(desk.view, desk.plan["orders"])):
        return []
    aim = {"target": held[0]}
    label, icon = heading({"do": "attack"} | aim, held)
    return [Entry("rescue", label, icon, _address(desk, "attack", query | aim), held[0])]
