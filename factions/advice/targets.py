"""What a faction's knowledge suggests: which orders to offer, at whom, and the next order for a lead."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from factions.advice import plans
from factions.advice.dossier import Dossier, Drawer, File
from factions.advice.told import Grade
from factions.rules.classes import Skill, pool
from factions.rules.plan import ORDERS
from factions.rules.recruiting import RECRUITS
from factions.rules.view import Member, View
from gm.contract.matching import find, fold
from gm.contract.rules import Json


class Target(NamedTuple):
    do: str
    text: str
    #: How sure the faction is that it exists; None for its own people and captives.
    grade: Grade | None = None


#: The drawer whose files lead to each kind of order.
_DRAWERS: dict[str, Drawer] = {
    "inquest": "crime",
    "neutralise": "faction",
    **dict.fromkeys(("find_name", "find_faction", "attack", "write"), "suspect"),
}


def offered(view: View, plan: Json) -> set[str]:
    """The kinds of order that the faction could add to its plan, with those who are still idle."""
    idle = plans.idle(view, plan["orders"])
    kinds = {do for do, shape in ORDERS.items() if _has_dice(view, idle, shape.skill)}
    codes = {member.code for member in idle}
    check = plans.checked(view, plan)
    notebooks = check.notebooks.values()
    carrier_idle = any(notebook.carrier in codes for notebook in notebooks)
    needs = {
        "rob": view.kind != "police",
        "write": view.kind != "police" and (carrier_idle or plan["receiver"] in codes),
        "recruit": any(RECRUITS[member.class_] for member in idle),
        "attack": any(member.class_ != "analyst" for member in idle),
        "execute": bool(view.captives),
        "retrieve": any(notebook.carrier is None for notebook in notebooks),
        **dict.fromkeys(("hide", "destroy", "discard"), carrier_idle),
    }
    kinds = {do for do in kinds - {"pass"} if needs.get(do, True)}
    return kinds | {"pass"} if any(each.carrier and check.may_pass(each) for each in notebooks) else kinds


def _has_dice(view: View, idle: Sequence[Member], skill: Skill | None) -> bool:
    return bool(pool(view.settings.classes, (member.class_ for member in idle), skill) if skill else idle)


def next_orders(view: View, file: File) -> Iterator[Target]:
    """What would follow up on a file, leaving out what is already settled."""
    return _next_orders(view, file, _own(view))


def _own(view: View) -> set[str]:
    return {fold(member.code) for member in view.roster}


def _next_orders(view: View, file: File, own: set[str]) -> Iterator[Target]:
    if file.drawer == "crime":
        yield Target("inquest", file.title, file.grade)
    elif file.drawer == "faction":
        removed = [claim.value for claim in file.about("sponsor_removed")]
        removed += (lead.about for lead in view.leads if lead.what == "neutralised")
        sponsors = (claim for claim in file.about("sponsor") if not find(claim.value, removed))
        if file.title in view.rivals:
            yield from (Target("neutralise", claim.value, claim.grade) for claim in sponsors)
    elif file.drawer == "suspect" and fold(file.title) not in own:
        yield from _against_suspect(view, file)


def _against_suspect(view: View, file: File) -> Iterator[Target]:
    gone = bool(file.about("dead", "not_found"))
    # A name heard without a code is filed under itself.
    if not find(file.title, (claim.value for claim in file.about("name"))):
        held = find(file.title, (captive.code for captive in view.captives))
        settled = {
            "find_name": gone or file.confirmed("name"),
            "find_faction": file.confirmed("faction"),
            "attack": gone or held,
        }
        grade = file.grade
        yield from (Target(do, file.title, grade) for do, pointless in settled.items() if not pointless)
    written = [claim.value for claim in file.about("name_killed", "name_failed")]
    names = (
        claim for claim in file.about("name") if not (gone or claim.refuted or find(claim.value, written))
    )
    yield from (Target("write", claim.value, claim.grade) for claim in names)


def suggestions(view: View, dossier: Dossier, do: str) -> list[Target]:
    """Targets for a kind of order: crimes with no suspect, then the confirmed, then the freshest."""
    files = dossier.files(_DRAWERS[do]) if do in _DRAWERS else []
    own = _own(view)
    targets = [target for file in files for target in _next_orders(view, file, own) if target.do == do]
    targets.sort(key=lambda target: target.grade != "confirmed")
    if do == "inquest":
        targets.sort(key=lambda target: bool(dossier.file("crime", target.text).about("culprit")))
    if do == "guard":
        carriers = {notebook.carrier for notebook in view.notebooks}
        table = view.settings.classes
        wards = sorted(view.free, key=lambda each: (each.code not in carriers, -table[each.class_].price))
        targets = [Target(do, member.code) for member in wards] + [Target(do, c.code) for c in view.captives]
    if do == "attack":
        targets[:0] = (Target(do, member.code) for member in view.roster if member.status == "captive")
    first: dict[str, Target] = {}
    for target in targets:
        first.setdefault(fold(target.text), target)
    return list(first.values())
