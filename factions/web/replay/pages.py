"""Death Note's pages in the replay that `gm.games.replay` serves."""

from collections.abc import Mapping
from functools import cached_property

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from factions.replay.history import History
from factions.replay.story import Story
from factions.web.replay import summary, turn
from gm.contract.rules import Json
from gm.games.replay import Replay

STYLES = ["factions/faction.css"]


class ReplayPages:
    pages: Mapping[str, StrOrPromise] = {"lies": _("Lies"), "losses": _("Losses")}

    def __init__(self, replay: Replay) -> None:
        self.replay = replay

    @cached_property
    def story(self) -> Story:
        return Story(History(self.replay.records))

    def page(self, name: str) -> Json:
        if name == "overview":
            return self._framed(summary.overview(self.replay, self.story))
        return self._framed(summary.lies(self.story) if name == "lies" else summary.losses(self.story))

    def truth(self, number: int) -> Json:
        return self._framed(turn.truth(self.story, self.story.history.records[number]))

    def belief(self, number: int, seat: int) -> Json:
        return self._framed(turn.belief(self.replay, self.story, number, seat))

    def _framed(self, context: Json) -> Json:
        classes = self.story.history.end.settings.classes
        return context | {"styles": STYLES, "classes": classes}
