"""An order as its own faction sees it: in the list, as a suggestion, or in a message that is checked."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from factions.advice import plans
from factions.advice.cautions import Caution
from factions.web.orders.catalogue import DESCRIPTIONS
from factions.web.player import guide
from factions.web.player.desk import Desk
from factions.wording import orders as words
from factions.wording.advice import word_caution
from factions.wording.suggestions import word_reason
from gm.contract.matching import find
from gm.contract.rules import Json

#: The faces of a whole list. A longer one has fewer for each entry, or none.
MOST_FACES = 24


class Picture(NamedTuple):
    """The arguments of a face."""

    code: str
    frame: str
    side: str | None


def picture(desk: Desk, code: str, do: str) -> Picture:
    """The face of an order's target, framed and tinted by what the faction knows of him."""
    view, frame = desk.view, DESCRIPTIONS[do].target_frame
    if own := next((each for each in view.roster if each.code == code), None):
        return Picture(code, frame or ("" if own.status == "free" else own.status), view.name)
    if held := next((each for each in view.captives if each.code == code), None):
        return Picture(code, frame or "captive", held.faction)
    return Picture(code, frame, find(desk.dossier.suspect(code).confirmed("faction") or "", view.rivals))


def title_of(desk: Desk, order: Json) -> str:
    return words.title_of(order, plans.held_by_rivals(desk.view))


def card(desk: Desk, order: Json, place: int, among: list[Json], cautions: Iterable[Caution] = ()) -> Json:
    """`among` is the list that it is in, or would be."""
    faces = order["by"][: min(2, MOST_FACES // max(len(among), 1))]
    labelled = order | {"by": [desk.labelled(code) for code in order["by"]]}
    return {
        "order": words.word_order(labelled, place, plans.held_by_rivals(desk.view)),
        "faces": faces,
        "more": len(order["by"]) - len(faces),
        "odds": desk.odds(order, among) if desk.may_send else [],
        "cautions": [word_caution(caution) for caution in cautions],
    }


def suggested(desk: Desk) -> Iterator[Json]:
    for suggestion in () if guide.leads(desk) else desk.suggestions(desk.plan):
        order, about = suggestion.order, suggestion.about
        yield card(desk, order, 0, desk.plan["orders"]) | {
            "reason": word_reason(suggestion, desk.view),
            "picture": picture(desk, about, order["do"]) if about else None,
            "given": order,
        }
