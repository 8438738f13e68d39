"""What a faction's own knowledge suggests: the targets for an order, and the order for a lead."""

from collections.abc import Iterator

from factions.rules.matching import fold
from factions.rules.view import Belief, View

_VICTIMS = ("robbery", "murder", "notebook", "neutralised", "sponsor_lost")


def offered(view: View, receiver: str) -> set[str]:
    """The kinds of order that the faction has any use for."""
    kinds = {"find_sponsors", "recruit", "attack", "neutralise", "guard"}
    kinds |= {"gather", "inquest", "find_name", "find_faction", "find_enemy_sponsors"}
    carried = any(notebook.carrier for notebook in view.notebooks)
    if view.kind != "police":
        kinds |= {"rob", "write"} if carried or receiver else {"rob"}
    if view.captives:
        kinds.add("execute")
    if carried:
        kinds |= {"pass", "hide", "destroy", "discard"}
    if any(notebook.hiders for notebook in view.notebooks):
        kinds.add("retrieve")
    return kinds


def next_orders(lead: Belief) -> list[tuple[str, str]]:
    """Each a kind of order and its target."""
    if lead.what in _VICTIMS:
        return [("inquest", lead.about)]
    if lead.what in ("culprit", "suspect", "faction"):
        code = lead.value if lead.what == "culprit" else lead.about
        kinds = ("find_name", "attack") if lead.what == "faction" else ("find_name", "find_faction", "attack")
        return [(do, code) for do in kinds]
    return {"name": [("write", lead.value)], "sponsor": [("neutralise", lead.value)]}.get(lead.what, [])


def suggestions(view: View, do: str) -> list[str]:
    """Targets for a kind of order, the newest leads first."""
    unique = {fold(target): target for target in _targets(view, do)}
    if do == "attack":
        for code in _at_hand(view):
            unique.pop(fold(code), None)
    return list(unique.values())


def _at_hand(view: View) -> list[str]:
    return [member.code for member in view.free] + [captive.code for captive in view.captives]


def _targets(view: View, do: str) -> Iterator[str]:
    if do == "guard":
        yield from _at_hand(view)
    if do == "attack":
        yield from (member.code for member in view.roster if member.status == "captive")
    for lead in reversed(view.leads):
        yield from (target for kind, target in next_orders(lead) if kind == do)
    if do == "inquest":
        yield from (member.code for member in view.roster if member.status != "free")
