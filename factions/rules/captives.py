"""Captives: execution, escape and questioning (7)."""

from collections.abc import Sequence
from typing import Literal

from dice import Key
from factions.rules.checking import Check
from factions.rules.guards import guards_of
from factions.rules.losses import kill
from factions.rules.order import Act, Aimed
from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.view import Member
from factions.rules.world import Character


class Execute(Aimed):
    rule = "7.5"
    solo = True

    do: Literal["execute"] = "execute"

    def check(self, check: Check, group: Sequence[Member]) -> None:
        super().check(check, group)
        check.captive(self.target)

    def carry_out(self, act: Act) -> None:
        captive = act.play.character(self.target)
        if captive is None or captive.holder != act.faction:
            raise Refusal(Why.NOT_OUR_CAPTIVE, "target", code=self.target)
        kill(act.play, captive, act.group, "captive")


def unguarded_escape(play: Play) -> None:
    # All at once: one who escapes does not get back to his own post in time to stop another.
    _escape(play, [(holder, captive) for holder, captive in _captives(play) if not guards_of(play, captive)])


def abandoned_escape(play: Play) -> None:
    """Only a ruling, which comes after the escapes, can leave a holder with nobody free."""
    _escape(play, [(holder, captive) for holder, captive in _captives(play) if not play.world.free(holder)])


def _escape(play: Play, held: list[tuple[str, Character]]) -> None:
    for holder, captive in held:
        play.change(captive, holder=None)
        play.tell(holder, "captive_escaped", code=captive.code)
        play.tell(captive.faction, "member_escaped", code=captive.code)


def questioning_key(code: str) -> Key:
    return ("questioning", code)


def question(play: Play) -> None:
    for holder, captive in _captives(play):
        if play.roll(questioning_key(captive.code), 1, about=captive.code) == (10,):
            _reveal_comrade(play, holder, captive)


def _reveal_comrade(play: Play, holder: str, captive: Character) -> None:
    world = play.world
    comrades = {each.code for each in world.members(captive.faction) if each.alive and each.holder != holder}
    told = {lead.about for lead in world.leads if lead.faction == holder and lead.what == "class"}
    if comrades:
        code = play.dice.pick((*questioning_key(captive.code), "comrade"), comrades - told or comrades)
        play.confirm(holder, "questioning", "faction", code, captive.faction)
        play.confirm(holder, "questioning", "class", code, world.characters[code].class_)


def _captives(play: Play) -> list[tuple[str, Character]]:
    return [(each.holder, each) for each in play.world.characters.values() if each.holder]
