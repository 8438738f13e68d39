"""Reading what a published turn keeps, whichever version of the rules wrote it."""

from collections.abc import Iterator, Sequence

from gm.contract.rules import Json, Roll


def rolls(log: Sequence[Json]) -> Iterator[Roll]:
    for event in log:
        data = event["data"]
        if event["code"] == "roll":
            yield Roll(tuple(data["key"]), tuple(data["faces"]), data["fixed"])
        elif event["code"] == "initiative":
            for each in data["factions"]:
                yield from _initiative(each["faction"], each["faces"])


def rolls_set(ruling: Json) -> Iterator[Roll]:
    if ruling["do"] == "faces":
        yield Roll(tuple(ruling["key"]), tuple(ruling["faces"]), ruled=True)
    elif ruling["do"] == "initiative":
        for faction in ruling["factions"]:
            yield from _initiative(faction, [])


def _initiative(faction: str, faces: Sequence[int]) -> list[Roll]:
    """A faction's initiative dice: one, and one more for each tie (2.3). None if the GM set the order."""
    rolled = [Roll((faction, "initiative", ties), (face,)) for ties, face in enumerate(faces)]
    return rolled or [Roll((faction, "initiative", 0), (), ruled=True)]
