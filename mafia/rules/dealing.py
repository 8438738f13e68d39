"""Turn 0: taking a seat under a name, and the deal."""

from collections.abc import Mapping, Sequence

from dice import Dice
from gm.contract.limits import MAX_NAME
from gm.contract.matching import look_alike, tidy, visible
from gm.contract.rules import Json, Problem, Refused
from mafia.rules.play import Play
from mafia.rules.roles import SEATS, Role, Variant
from mafia.rules.state import Player

#: With this many dice each, two seats roll the same once in some ten billion deals.
DICE = 12


def accept_name(content: Json, others: Sequence[Json]) -> Json:
    if unknown := sorted(content.keys() - {"name"}):
        raise Refused(Problem("not_offered", (unknown[0],)))
    typed = content.get("name")
    name = tidy(typed) if isinstance(typed, str) else ""
    if len(name) > MAX_NAME or not visible(name):
        raise Refused(Problem("bad_name", ("name",), {"most": MAX_NAME}))
    if look_alike(name, (other["name"] for other in others if "name" in other)):
        raise Refused(Problem("name_taken", ("name",)))
    return {"name": name}


def check_seats(variant: Variant, seats: int) -> None:
    if seats not in SEATS[variant]:
        raise Refused(Problem("seat_count", (), {"seats": seats, "allowed": list(SEATS[variant])}))


def roll_for_roles(play: Play, seats: Sequence[int], dice: Dice) -> dict[int, Role]:
    """Each seat's dice are read like a number, and the highest takes the line-up's first card."""
    rolled = {seat: dice.roll(("deal", seat), DICE) for seat in sorted(seats)}
    for seat, faces in rolled.items():
        play.log("roll", seat=seat, faces=list(faces))
    order = sorted(rolled, key=rolled.__getitem__, reverse=True)
    return dict(zip(order, play.state.cards(len(seats)), strict=True))


def deal(play: Play, names: Mapping[int, str], roles: Mapping[int, Role]) -> None:
    for seat, role in sorted(roles.items()):
        play.state.players[seat] = Player(name=names[seat], role=role, dealt=role)
        play.tell([seat], "dealt", seat=seat, role=role)
    play.meet()
    play.go("introduction")
