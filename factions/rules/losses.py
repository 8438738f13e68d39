"""Deaths and captures, and who is told of them (5.9, 5.10, 11)."""

from collections.abc import Sequence

from factions.rules.play import Play
from factions.rules.world import Character, Fate


def kill(
    play: Play, victim: Character, culprits: Sequence[Character], how: Fate, notebook: bool = False
) -> None:
    play.commit("murder", victim.code, culprits, loser=victim.faction, notebook=notebook)
    die(play, victim, how)


def die(play: Play, victim: Character, how: Fate) -> None:
    # A captive's faction cannot see into the cell, so every death there looks the same to it.
    fate: Fate = "captive" if victim.holder else how
    play.change(victim, fate=fate, holder=None)
    play.tell(victim.faction, "member_died", code=victim.code, fate=fate)
    if victim.holder:
        play.tell(victim.holder, "captive_died", code=victim.code, fate=how)


def capture(
    play: Play, victim: Character, culprits: Sequence[Character], takers: Sequence[Character]
) -> None:
    """Record the crime and imprison the victim. The takers, all of one faction, guard him this turn."""
    play.takers[victim.code] = tuple(taker.code for taker in takers)
    play.commit("capture", victim.code, culprits, loser=victim.faction)
    imprison(play, victim, takers[0].faction)


def imprison(play: Play, victim: Character, holder: str) -> None:
    play.change(victim, holder=holder)
    if victim.holder:
        play.tell(victim.holder, "captive_taken", code=victim.code)
    else:
        play.tell(victim.faction, "member_captured", code=victim.code)
    play.tell(holder, "prisoner_taken", code=victim.code)
    play.confirm(holder, "fight", "faction", victim.code, victim.faction)
