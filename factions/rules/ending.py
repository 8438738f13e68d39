"""The last step of a turn: who is out, who appears, who has won, and the informers (10)."""

from dataclasses import dataclass, replace
from typing import Literal

from factions.rules.captives import abandoned_escape
from factions.rules.carrying import abandon
from factions.rules.founding import found_npc_sect
from factions.rules.informers import inform
from factions.rules.play import Play


@dataclass(frozen=True, slots=True)
class Ending:
    cause: Literal["victory", "nobody_left", "turn_limit", "ruling"]
    winners: tuple[str, ...] = ()


def end_turn(play: Play) -> Ending | None:
    settle(play)
    ending = _ending(play)
    if ending:
        play.announce("game_over", cause=ending.cause, winners=list(ending.winners))
    else:
        inform(play)
    return ending


def settle(play: Play) -> None:
    abandoned_escape(play)
    for faction in play.world.playing():
        if not play.world.free(faction.name):
            _drop_out(play, faction.name)
        elif faction.receiver and not play.world.characters[faction.receiver].alive:
            play.change_faction(faction.name, receiver=None)
    for notebook_id in sorted(play.strays):
        found_npc_sect(play, notebook_id)


def _drop_out(play: Play, name: str) -> None:
    world = play.world
    play.change_faction(name, out=True, coins=0, receiver=None, kept=())
    for code in world.sponsors_of(name):
        world.sponsors[code] = replace(world.sponsors[code], lost=True)
    for member in world.members(name):
        if member.holder:
            play.change(member, fate="gone", holder=None)
            play.tell(member.holder, "captive_gone", code=member.code)
    for notebook in [notebook for notebook in world.notebooks.values() if notebook.faction == name]:
        abandon(play, notebook)
    play.announce("dropped_out", faction=name)


def _ending(play: Play) -> Ending | None:
    if play.overrides.winners is not None:
        return Ending("ruling", tuple(play.overrides.winners))
    playing = play.world.playing()
    players = tuple(faction.name for faction in playing if not faction.npc)
    criminals = [faction.name for faction in playing if faction.kind != "police"]
    if not players:
        return Ending("nobody_left")
    if not criminals or (len(players) == 1 and players[0] in criminals):
        return Ending("victory", players)
    limit = play.world.settings.turn_limit
    return Ending("turn_limit") if limit and play.world.turn >= limit else None
