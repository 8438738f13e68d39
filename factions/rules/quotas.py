"""The site's limits on a game's size. They are no rules of the game: they refuse an order or a ruling as it
comes in, and a turn resolves without them. A standing order comes in anew as each turn ends.
"""

from collections import Counter

from factions.limits import MAX_CHARACTERS, MAX_FACTIONS, MAX_NOTEBOOKS, MAX_SPONSORS
from factions.rules.money import FindSponsors
from factions.rules.notebooks import GiveUp
from factions.rules.order import Order
from factions.rules.recruiting import Recruit
from factions.rules.refusals import Refusal, Why
from factions.rules.view import View
from gm.contract.rules import Json, Problem, Refused

_MOST = {
    Why.TOO_MANY_CHARACTERS: MAX_CHARACTERS,
    Why.TOO_MANY_SPONSORS: MAX_SPONSORS,
    Why.TOO_MANY_NOTEBOOKS: MAX_NOTEBOOKS,
    Why.TOO_MANY_FACTIONS: MAX_FACTIONS,
}
_ADDS: dict[type[Order], Why] = {
    Recruit: Why.TOO_MANY_CHARACTERS,
    FindSponsors: Why.TOO_MANY_SPONSORS,
    GiveUp: Why.TOO_MANY_FACTIONS,
}


class Quota:
    """What a faction's orders can still add. It counts from the view, so a refusal tells no secret."""

    def __init__(self, view: View) -> None:
        self._taken = {
            Why.TOO_MANY_CHARACTERS: sum(member.status != "dead" for member in view.roster),
            Why.TOO_MANY_SPONSORS: len(view.sponsors),
            Why.TOO_MANY_FACTIONS: len(view.factions),
        }

    def take(self, order: Order) -> Refusal | None:
        """Count the order as if it will add one, or say why it does not fit."""
        if why := _ADDS.get(type(order)):
            if self._taken[why] >= _MOST[why]:
                return Refusal(why, "do", most=_MOST[why])
            self._taken[why] += 1
        return None


def check_growth(before: Json, after: Json) -> None:
    """Raise Refused if a ruling adds past a limit, given a turn's snapshots without it and with it.

    A game that is past a limit already can still be ruled on.
    """
    had = _sizes(before)
    for (why, whose), size in _sizes(after).items():
        if size > max(_MOST[why], had[why, whose]):
            raise Refused(Problem(why.value, (), {"most": _MOST[why]}))


def _sizes(snapshot: Json) -> Counter[tuple[Why, str]]:
    living = (each for each in snapshot["characters"] if each["fate"] is None)
    paying = (each for each in snapshot["sponsors"] if not each["lost"])
    sizes = Counter((Why.TOO_MANY_CHARACTERS, each["faction"]) for each in living)
    sizes.update((Why.TOO_MANY_SPONSORS, each["faction"]) for each in paying)
    sizes[Why.TOO_MANY_NOTEBOOKS, ""] = len(snapshot["notebooks"])
    sizes[Why.TOO_MANY_FACTIONS, ""] = len(snapshot["factions"])
    return sizes
