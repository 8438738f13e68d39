"""Which seat each faction takes, and who plays it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from django.utils.translation import gettext as _

from factions.moving_in.entrants import Entrant
from gm.contract.matching import fold, look_alike, visible
from gm.models import Game, Seat
from gm.wording.findings import Findings, Place


@dataclass(frozen=True)
class Seated:
    entrant: Entrant
    number: int
    #: Empty for a bot.
    player: str
    #: The seat, if it is in the game already. Any other is made anew, since a link to it may have been sent.
    kept: Seat | None


def assign(game: Game, entrants: Sequence[Entrant], findings: Findings) -> list[Seated]:
    seats = list(game.seats.select_related("user"))
    sent = game.turns.get(number=0).latest_submissions()
    founded = {number: each.public["name"] for number, each in sent.items()}
    kept: dict[str, Seat] = {}
    for entrant in entrants:
        fitting = (seat for seat in seats if _fits(seat, founded.get(seat.number, ""), entrant))
        if seat := next((each for each in fitting if each not in kept.values()), None):
            kept[entrant.name] = seat
    taken = {seat.number for seat in kept.values()}
    free = (number for number in count(1) if number not in taken)
    seated = [
        Seated(each, seat.number, seat.player, seat)
        if (seat := kept.get(each.name))
        else Seated(each, next(free), "" if each.is_bot else each.player or each.name, None)
        for each in entrants
    ]
    _check_players(game, seated, findings)
    _name_the_rest(seats, seated, findings)
    return seated


def _fits(seat: Seat, founded: str, entrant: Entrant) -> bool:
    """A seat shows its faction's secrets, so the table's player counts before the faction's name."""
    same_faction = fold(founded) == fold(entrant.name)
    if entrant.is_bot:
        return seat.bot and same_faction
    if entrant.player:
        return fold(seat.player) == fold(entrant.player) and bool(seat.user or same_faction or not founded)
    return bool(seat.player) and same_faction


def _name_the_rest(seats: list[Seat], seated: list[Seated], findings: Findings) -> None:
    staying, kept = {fold(each.player) for each in seated}, [each.kept for each in seated]
    for seat in seats:
        if seat.user and seat not in kept:
            text = _("%(name)s has joined, but no faction is his. Name him as its player, or drop his seat.")
            findings.fault(Place(), text % {"name": seat.player})
        elif seat.through_gm and fold(seat.player) not in staying:
            text = _("%(name)s is named as no faction's player, so his seat will be dropped.")
            findings.note(Place(), text % {"name": seat.player})


def _check_players(game: Game, seated: list[Seated], findings: Findings) -> None:
    taken = [*(user.username for user in game.referees()), *(each.player for each in seated if each.kept)]
    for each in seated:
        if each.kept or not each.player:
            continue
        if not visible(each.player):
            findings.fault(each.entrant.place, _("Type the player's nickname."))
        elif twin := look_alike(each.player, taken):
            findings.fault(each.entrant.place, _("%(name)s is in this game already.") % {"name": twin})
        taken.append(each.player)
