"""The exact odds of an order, as far as its faction can know them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from dice.odds import at_least, expected, tie
from factions.advice.dossier import Dossier
from factions.rules.classes import Class, pool
from factions.rules.fights import CAPTIVE_DICE, count_hits
from factions.rules.gathering import FINDS
from factions.rules.money import LOOT, NOTEBOOK_DICE, SPONSOR_PAYS
from factions.rules.plan import ORDERS
from factions.rules.recruiting import RECRUITS
from factions.rules.view import View
from gm.contract.matching import find
from gm.contract.rules import Json

Figures = dict[str, Fraction]
_EVERY_FACE = tuple(range(1, 11))


@dataclass(frozen=True)
class Odds:
    dice: int
    figures: Figures
    #: Set when these odds hold only if the target is of this faction, or if a notebook is passed in time.
    if_faction: str = ""
    if_notebook: bool = False


def odds_of(order: Json, view: View, dossier: Dossier, carriers: Sequence[str | None]) -> list[Odds]:
    """The odds that can be counted on, then the conditional ones; none for an order without dice.

    The order may be half filled in. `carriers` are those who have a notebook once the faction's own
    passes are made.
    """
    classes = [member.class_ for member in view.free if member.code in order["by"]]
    if order["do"] == "recruit":
        return _recruiting(classes, order.get("class"))
    skill = ORDERS[order["do"]].skill
    size = pool(view.settings.classes, classes, skill) if skill else 0
    if not size:
        return []
    if order["do"] == "rob" and order.get("notebook"):
        sure = any(code in carriers for code in order["by"])
        boosted = Odds(size + NOTEBOOK_DICE, figures(order, size + NOTEBOOK_DICE, view), if_notebook=not sure)
        return [boosted] if sure else [Odds(size, figures(order, size, view)), boosted]
    bonuses = _bonuses(order["do"], view)
    if bonuses and (known := _target_faction(order, view, dossier)):
        size, bonuses = size + bonuses.get(known, 0), {}
    maybe = (Odds(size + n, figures(order, size + n, view), name) for name, n in sorted(bonuses.items()))
    return [Odds(size, figures(order, size, view)), *maybe]


def figures(order: Json, size: int, view: View) -> Figures:
    ten, tens = at_least(1, size, 1), expected(size, 1)
    match order["do"]:
        case "find_sponsors":
            return {"success": ten, "income": tens * SPONSOR_PAYS}
        case "rob":
            return {"success": ten, "coins": ten * LOOT}
        case "neutralise":
            return {"success": ten}
        case "find_enemy_sponsors":
            return {"success": ten, "sponsors": tens}
        case "attack":
            return _attack(size, order)
        case "gather":
            finds = {offence: at_least(1, size, len(faces)) for offence, faces in FINDS.items()}
            return finds | {"notebook": ten, "rumour": ten}
    # With two factions there is no third for a lie to name (9.5).
    return inquiry(size, lies=order["do"] != "find_faction" or len(view.factions) > 2)


def inquiry(size: int, lies: bool = True) -> Figures:
    """The outcomes of 9.2, which add up to 1, for a question that has a true answer."""
    even, nothing = tie(size, 8), tie(size, 7)
    # 10s outnumber 1s as often as 1s outnumber 10s, with or without 9s in the pool.
    ahead = (1 - even) / 2
    lie = (1 - at_least(1, size, 1) - nothing) / 2
    if not lies:
        return {"confirmed": ahead, "unconfirmed": 1 - ahead - nothing - lie, "nothing": nothing + lie}
    return {
        "confirmed": ahead,
        "unconfirmed": even - nothing,
        "both": ahead - lie,
        "false": lie,
        "nothing": nothing,
    }


def _attack(size: int, order: Json) -> Figures:
    kills, captures = count_hits(_EVERY_FACE, order.get("mode") or "kill")
    hits = {
        f"hits_{number}": at_least(number, size, kills + captures) for number in range(1, min(size, 3) + 1)
    }
    taken = {"capture": at_least(1, size, captures)} if kills and captures else {}
    return hits | taken | {"hits": expected(size, kills + captures)}


def _recruiting(recruiters: Sequence[Class], wanted: Class | None) -> list[Odds]:
    needs = [RECRUITS[each][wanted] for each in recruiters if wanted and wanted in RECRUITS[each]]
    if not needs:
        return []
    chances = [at_least(1, 1, 11 - face) for face in needs]
    failure = Fraction(1)
    for chance in chances:
        failure *= 1 - chance
    several = {"recruits": sum(chances, Fraction())} if len(needs) > 1 else {}
    return [Odds(len(needs), {"success": 1 - failure} | several)]


def _bonuses(do: str, view: View) -> dict[str, int]:
    """The dice that captives add against each faction (7.2)."""
    each = {"attack": CAPTIVE_DICE, "neutralise": 1, "find_enemy_sponsors": 1}.get(do)
    held = Counter(captive.faction for captive in view.captives)
    return {faction: number * each for faction, number in held.items()} if each else {}


def _target_faction(order: Json, view: View, dossier: Dossier) -> str | None:
    """Only if it is confirmed."""
    if order["do"] == "find_enemy_sponsors":
        return find(order.get("faction", ""), view.rivals)
    if order["do"] == "neutralise":
        return dossier.paid_by(order.get("target", ""))
    faction = dossier.suspect(order.get("target", "")).confirmed("faction")
    # A rescue is fought against the holder, whom the faction is not told.
    return None if faction == view.name else faction
