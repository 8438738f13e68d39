"""This game's part of the replay."""

from collections.abc import Mapping

from django_stubs_ext import StrOrPromise

from factions.replay.history import History
from factions.rules.game import view_from
from factions.wording.review import steps
from gm.contract import Json
from gm.replay import Replay


class Telling:
    pages: Mapping[str, StrOrPromise] = {}

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.history = History(replay.records)

    def page(self, name: str) -> Json:
        return {"factions": list(self.history.end.factions.values())}

    def truth(self, number: int) -> Json:
        return {"steps": steps(self.history.chapters[number].log)}

    def belief(self, number: int, seat: int) -> Json:
        return {"view": view_from(self.history.world_after(number), seat)}
