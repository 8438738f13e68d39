"""When each thing in a game's log was done (B11)."""

from collections import defaultdict
from datetime import datetime

from gm.models import Game, Submission
from mafia.replay.story import Entry

#: By the keys of a submission: each value, and since when it has stood.
Choices = dict[str, tuple[object, datetime]]


class EventTimes:
    def __init__(self, game: Game) -> None:
        self.phases, self.closed = game.phase_names, dict(game.turns.values_list("number", "closed_at"))
        #: By phase and seat. Not by turn, since what was sent outlasts a ruling.
        self.chosen: dict[tuple[str, int], Choices] = defaultdict(dict)
        sealed = Submission.objects.filter(turn__game=game, turn__status="published", public={})
        in_order = sealed.order_by("turn__number", "revision")
        for turn, seat, content, at in in_order.values_list(
            "turn__number", "seat__number", "content", "created_at"
        ):
            before = self.chosen[self.phases[turn], seat]
            kept = {key: each for key, each in before.items() if content.get(key) == each[0]}
            self.chosen[self.phases[turn], seat] = {key: (value, at) for key, value in content.items()} | kept

    def time_of(self, entry: Entry) -> datetime | None:
        """When an action or the bazpors's choice was last changed; for the rest, when its phase closed."""
        code, data = entry.event["code"], entry.event["data"]
        key = data["key"] if code == "action" else "proceed" if code == "choice" else ""
        choices = self.chosen[self.phases[entry.turn], data.get("seat", 0)]
        return choices[key][1] if key in choices else self.closed[entry.turn]
