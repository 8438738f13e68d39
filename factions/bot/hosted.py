"""The bot as the host sees it: `gm.contract.bot.Bot` over JSON."""

from collections.abc import Sequence

from pydantic import TypeAdapter

from dice import Dice
from factions import bot
from factions.rules.game import SETTINGS, VIEW
from factions.rules.world import Kind
from gm.contract.rules import Json

_KIND: TypeAdapter[Kind] = TypeAdapter(Kind)


def play(seat: int, view: Json, reports: bot.Reports, others: Sequence[Json], dice: Dice) -> Json:
    if view["turn"] == 0:
        return bot.found(SETTINGS.validate_python(view["settings"]), seat, others, dice).model_dump(
            mode="json"
        )
    roster = [member | {"class_": member["class"]} for member in view["roster"]]
    return bot.plan(VIEW.validate_python(view | {"roster": roster}), reports, dice).model_dump(mode="json")


def found_as(kind: str, view: Json, dice: Dice) -> Json:
    """A ready-made faction for a solo player."""
    settings = SETTINGS.validate_python(view["settings"])
    return bot.found(settings, 1, [], dice, _KIND.validate_python(kind)).model_dump(mode="json")
