"""One game, from the foundings to its end."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dice import Dice
from factions import bot
from factions.rules import turn
from factions.rules.founding import Founding
from factions.rules.plan import Plan
from factions.rules.report import report
from factions.rules.view import View, view_of
from factions.rules.world import KINDS, Kind, Settings, World
from gm.contract.bot import bot_dice
from gm.contract.rules import Json

Player = Callable[[View, bot.Reports, Dice], Plan]


class Played(NamedTuple):
    before: World
    #: What each seat sent.
    sent: Mapping[int, Founding | Plan]
    dice: Dice
    result: turn.Result


@dataclass(frozen=True)
class Match:
    """One game's settings and seed. The same match always plays out the same."""

    seed: str
    settings: Settings
    kinds: Sequence[Kind] = KINDS
    #: The players of the seats that the bot does not play.
    players: Mapping[int, Player] = field(default_factory=dict)
    #: The factions of the seats for which the bot does not buy.
    foundings: Mapping[int, Founding] = field(default_factory=dict)

    @property
    def secret(self) -> str:
        return hashlib.sha256(self.seed.encode(errors="backslashreplace")).hexdigest()

    def turns(self) -> Iterator[Played]:
        reports: dict[str, dict[int, list[Json]]] = defaultdict(dict)
        played = self._start()
        yield played
        while not played.result.ending:
            for faction in played.result.world.playing():
                reports[faction.name][played.before.turn] = report(played.result.events, faction.name)
            played = self._turn(played.result.world, reports)
            yield played

    def _start(self) -> Played:
        world, dice = World(self.settings), Dice(self.secret, (), 0)
        foundings: dict[int, Founding] = {}
        for seat, kind in enumerate(self.kinds, 1):
            others = [{"name": each.name, "kind": each.kind} for each in foundings.values()]
            bought = bot.found(self.settings, seat, others, bot_dice(self.secret, 0), kind)
            foundings[seat] = self.foundings.get(seat, bought)
        return Played(world, foundings, dice, turn.start(world, foundings, dice))

    def _turn(self, world: World, reports: Mapping[str, bot.Reports]) -> Played:
        dice, whims = Dice(self.secret, (), world.turn), bot_dice(self.secret, world.turn)
        plans = {
            each.name: self.players.get(each.seat, bot.plan)(
                view_of(world, each.name), reports[each.name], whims
            )
            for each in world.playing()
        }
        sent = {world.factions[name].seat: plan for name, plan in plans.items()}
        return Played(world, sent, dice, turn.resolve(world, plans, dice))
