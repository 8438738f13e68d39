"""The names that a faction has written in a notebook, read from its own reports."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from factions.advice.dossier import Dossier
from gm.contract.rules import Json


class Writing(NamedTuple):
    turn: int
    name: str
    died: bool
    #: The code of the one who died, if the faction knows whose name it was.
    code: str = ""


def writings(reports: Mapping[int, Sequence[Json]], dossier: Dossier) -> Iterator[Writing]:
    for turn, events in sorted(reports.items()):
        orders = {event["order"]: event["data"]["order"] for event in events if event["code"] == "order"}
        for event in (event for event in events if event["code"] == "written"):
            name, died = orders[event["order"]]["name"], event["data"]["died"]
            bearers = (claim.about for claim in dossier.saying("name", name) if claim.grade == "confirmed")
            yield Writing(turn, name, died, next(bearers, "") if died else "")
