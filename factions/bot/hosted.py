"""The bots as the host sees them: `gm.contract.bot.Bot` over JSON."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from dice import Dice
from factions import bot
from factions.advice import rosters
from factions.bot import easy, first_hunt
from factions.rules.founding import Founding
from factions.rules.game import SETTINGS, VIEW
from factions.rules.plan import Plan
from factions.rules.view import View
from factions.rules.world import Kind, Settings
from gm.contract.rules import Json

_KIND: TypeAdapter[Kind] = TypeAdapter(Kind)


@dataclass(frozen=True)
class Hosted:
    found: Callable[[Settings, int, Sequence[Json], Dice], Founding]
    plan: Callable[[View, bot.Reports, Dice], Plan]

    def __call__(
        self, seat: int, view: Json, reports: bot.Reports, others: Sequence[Json], dice: Dice
    ) -> Json:
        if view["turn"] == 0:
            return self.found(_settings(view), seat, others, dice).model_dump(mode="json")
        roster = [member | {"class_": member["class"]} for member in view["roster"]]
        return self.plan(VIEW.validate_python(view | {"roster": roster}), reports, dice).model_dump(
            mode="json"
        )


play = Hosted(bot.found, bot.plan)
play_easily = Hosted(bot.found, easy.plan)
play_the_robber = Hosted(first_hunt.robber, first_hunt.plan)


def found_as(side: str, view: Json, dice: Dice) -> Json:
    """A ready-made faction for a solo player. A bot's own roster would leave him some orders untried."""
    settings, kind = _settings(view), _KIND.validate_python(side)
    roster = rosters.all_round(settings, kind, {})
    carrier = rosters.carrier(settings, roster) if kind == "sect" else None
    name = bot.found(settings, 1, [], dice, kind).name
    return Founding(name=name, kind=kind, roster=roster, carrier=carrier).model_dump(mode="json")


def found_hunters(view: Json, dice: Dice) -> Json:
    return first_hunt.hunters(_settings(view), dice).model_dump(mode="json")


def _settings(view: Json) -> Settings:
    return SETTINGS.validate_python(view["settings"])
