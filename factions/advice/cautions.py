"""What is legal in a list of orders, but probably not what its faction wants."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Literal, NamedTuple

from factions.advice.dossier import Dossier
from factions.advice.near_misses import MOST_OFFERED, Known, aim_of
from factions.advice.needs import unguarded
from factions.advice.plans import after_deals, carriers
from factions.rules.classes import Class
from factions.rules.view import View
from gm.contract.matching import find
from gm.contract.rules import Json

Cause = Literal[
    "unguarded",
    "coins",
    "cheap_ward",
    "doubtful_name",
    "own_name",
    "dead",
    "no_sponsor",
    "answered",
    "no_notebook",
    "no_captives",
    "held_ward",
    "near_miss",
    "given_up",
]


class Caution(NamedTuple):
    cause: Cause
    data: Json
    #: The place of the order that the caution is about, if any.
    place: int | None = None


def cautions(view: View, dossier: Dossier, orders: Sequence[Json]) -> list[Caution]:
    carrying, known = carriers(view, orders), cache(partial(Known, view, dossier))
    left = after_deals(view, orders)
    gone = [captive.code for captive in view.captives if captive not in left.captives]
    found = [
        Caution(cause, data, place)
        for place, order in enumerate(orders)
        for cause, data in (
            *_near_miss(known, order),
            *_about_order(left, dossier, order),
            *_lacking(left, order, carrying),
            *_given_up(order, gone),
        )
    ]
    if escaping := unguarded(view, orders):
        found.append(Caution("unguarded", {"codes": escaping}))
    price = sum(view.settings.classes[order["class"]].price for order in orders if order["do"] == "recruit")
    if price > left.coins:
        found.append(Caution("coins", {"price": price, "coins": left.coins}))
    return found


def _near_miss(known: Callable[[], Known], order: Json) -> Iterator[tuple[Cause, Json]]:
    if (aim := aim_of(order)) and (offers := known().offers(aim.sort, order[aim.field])):
        yield "near_miss", {"code": order[aim.field], "codes": offers[:MOST_OFFERED]}


def _about_order(view: View, dossier: Dossier, order: Json) -> Iterator[tuple[Cause, Json]]:
    if order["do"] in ("attack", "guard") and _gone(view, dossier, order["target"]):
        yield "dead", {"code": order["target"]}
    elif order["do"] == "guard":
        yield from _cheap_ward(view, dossier, order)
    elif order["do"] == "write":
        yield from _doubtful_name(view, dossier, order["name"])
    elif order["do"] == "neutralise" and _pays_nobody(view, dossier, order["target"]):
        yield "no_sponsor", {"code": order["target"]}
    elif order["do"] in ("find_name", "find_faction"):
        answer = dossier.suspect(order["target"]).confirmed(order["do"].removeprefix("find_"))
        if answer:
            yield "answered", {"answer": answer}


def _lacking(view: View, order: Json, carrying: Sequence[str | None]) -> Iterator[tuple[Cause, Json]]:
    """An order may be given in advance, for a notebook or captives that the turn has yet to bring."""
    if order["do"] == "write" or (order["do"] == "rob" and order["notebook"]):
        if not any(code in carrying for code in order["by"]):
            yield "no_notebook", {}
    elif order["do"] == "guard":
        held = (member.code for member in view.roster if member.status == "captive")
        if order["captives"] and not view.captives:
            yield "no_captives", {}
        elif ward := find(order["target"], held):
            yield "held_ward", {"code": ward}


def _given_up(order: Json, gone: Sequence[str]) -> Iterator[tuple[Cause, Json]]:
    if order["do"] in ("execute", "guard") and (code := find(order["target"], gone)):
        yield "given_up", {"code": code}


def _gone(view: View, dossier: Dossier, code: str) -> bool:
    own = (*view.sponsors, *(member.code for member in view.roster if member.status == "dead"))
    seen = dossier.suspect(code).beyond_hearsay("dead", "not_found")
    seen += dossier.file("crime", code).beyond_hearsay("murder")
    return bool(seen or find(code, (*own, *dossier.neutralised)) or dossier.paid_by(code))


def _pays_nobody(view: View, dossier: Dossier, code: str) -> bool:
    own = (member.code for member in view.roster)
    if find(code, (*own, *dossier.neutralised)) or dossier.suspect(code).grade == "confirmed":
        return True
    return dossier.paid_by(code) not in (None, *view.rivals)


def _cheap_ward(view: View, dossier: Dossier, order: Json) -> Iterator[tuple[Cause, Json]]:
    """Hits fall on the cheapest first, ward or not (5.5); only a captive stands behind his guards."""
    if find(order["target"], (captive.code for captive in view.captives)):
        return
    table, ward = view.settings.classes, _class_of(view, dossier, order["target"])
    guards = [member for member in view.free if member.code in order["by"]]
    if ward and (dearer := [each.code for each in guards if table[each.class_].price > table[ward].price]):
        yield "cheap_ward", {"code": order["target"], "codes": dearer}


def _class_of(view: View, dossier: Dossier, code: str) -> Class | None:
    own = {member.code: member.class_ for member in view.roster}
    known = own.get(find(code, own) or "") or dossier.suspect(code).confirmed("class")
    return known if known in view.settings.classes else None


def _doubtful_name(view: View, dossier: Dossier, name: str) -> Iterator[tuple[Cause, Json]]:
    own = {member.name: member.code for member in view.roster if member.status != "dead"}
    claims = dossier.saying("name", name)
    grades = [claim.grade for claim in claims]
    bearers = (claim.about for claim in claims if claim.grade in ("confirmed", "unconfirmed"))
    dead = [code for code in bearers if dossier.suspect(code).beyond_hearsay("dead")]
    dead += (member.code for member in view.roster if member.status == "dead" and find(name, [member.name]))
    if found := find(name, own):
        yield "own_name", {"code": own[found]}
    elif find(name, dossier.written):
        yield "doubtful_name", {"grade": "written"}
    elif dead:
        yield "dead", {"code": dead[0]}
    elif "confirmed" not in grades:
        yield "doubtful_name", {"grade": "refuted" if "refuted" in grades else "unconfirmed"}
