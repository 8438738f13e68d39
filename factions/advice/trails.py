"""Which of a faction's own people an inquest could find: the culprits of its crimes (9.3)."""

from collections.abc import Iterator, Mapping, Sequence

from factions.rules.view import View
from gm.contract.matching import fold
from gm.contract.rules import Json

#: The events that tell of a crime by the order's group, each with the fields that say there was one.
_CRIMES = {
    "robbery": ("coins", "robbed"),
    "neutralising": ("removed",),
    "written": ("died",),
    "attacked": ("enemy_losses",),
}


def trails(view: View, reports: Mapping[int, Sequence[Json]]) -> dict[str, int]:
    """The turn of the latest crime of each living member who has one. Crimes never expire."""
    latest: dict[str, int] = {}
    for turn, events in sorted(reports.items()):
        latest |= dict.fromkeys(map(fold, _culprits(events)), turn)
        # All at once, since two people may swap codes.
        renamed = [event["data"] for event in events if event["code"] == "renamed"]
        latest |= {
            fold(each["now"]): latest.pop(was) for each in renamed if (was := fold(each["was"])) in latest
        }
    living = (member.code for member in view.roster if member.status != "dead")
    return {code: latest[fold(code)] for code in living if fold(code) in latest}


def _culprits(events: Sequence[Json]) -> Iterator[str]:
    criminal = {
        event["order"]
        for event in events
        if any(event["data"].get(field) for field in _CRIMES.get(event["code"], ()))
    }
    for event in events:
        data = event["data"]
        if event["code"] == "defended" and data["enemy_losses"]:
            yield from data["fought"]
        elif event["code"] == "order":
            executed = data["order"]["do"] == "execute" and data["status"] == "done"
            if executed or event["order"] in criminal:
                yield from data["order"]["by"]
