"""Rulings that kill, free, move or capture. None of them leaves a crime: that is a ruling of its own."""

from dataclasses import replace
from typing import Literal

from factions.rules.carrying import abandon, lose_notebooks
from factions.rules.losses import die, imprison
from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.rulings.adding import give_notebook, keeper_of, tell_joined
from factions.rules.rulings.edit import Edit, Naming, character, in_play
from factions.rules.shapes import Typed
from factions.rules.world import Character, Notebook, Sponsor


class Kill(Edit, Naming):
    """A character dies, a sponsor is lost, a notebook leaves the game."""

    do: Literal["kill"] = "kill"

    def apply(self, play: Play) -> None:
        match subject := self.subject(play):
            case Character():
                _check_can_go(play, subject)
                die(play, subject, "sudden")
                lose_notebooks(play, [subject])
            case Sponsor(lost=False):
                play.world.sponsors[subject.code] = replace(subject, lost=True)
                play.tell(subject.faction, "sponsor_left", code=subject.code)
            case Notebook():
                del play.world.notebooks[subject.id]
                play.tell(subject.faction, "notebook_lost", notebook=subject.id)
            case _:
                raise Refusal(Why.NO_CHANGE, "code")


class Free(Edit, Naming):
    """A captive goes home, a dead man lives, a lost sponsor pays again, a notebook finds a new sect."""

    do: Literal["free"] = "free"

    def apply(self, play: Play) -> None:
        match subject := self.subject(play):
            case Character(free=False):
                play.change(subject, holder=None, fate=None)
                if subject.holder:
                    play.tell(subject.holder, "captive_freed", code=subject.code)
                play.tell(
                    subject.faction, "member_freed" if subject.alive else "member_revived", code=subject.code
                )
            case Sponsor(lost=True):
                play.world.sponsors[subject.code] = replace(subject, lost=False)
                play.tell(subject.faction, "sponsor_joined", code=subject.code)
            case Notebook():
                play.tell(subject.faction, "notebook_lost", notebook=subject.id)
                abandon(play, subject)
            case _:
                raise Refusal(Why.NO_CHANGE, "code")


class Move(Edit, Naming):
    do: Literal["move"] = "move"
    #: A faction; for a notebook, a character.
    to: Typed
    hidden: bool = False

    def apply(self, play: Play) -> None:
        subject = self.subject(play)
        if isinstance(subject, Notebook):
            keeper = keeper_of(play, self.to)
            if keeper.faction != subject.faction:
                play.tell(subject.faction, "notebook_lost", notebook=subject.id)
            give_notebook(play, subject.id, keeper, self.hidden)
            return
        faction = in_play(play, self.to, "to")
        if faction == subject.faction:
            raise Refusal(Why.NO_CHANGE, "to")
        if isinstance(subject, Character):
            _defect(play, subject, faction)
            return
        play.world.sponsors[subject.code] = replace(subject, faction=faction, lost=False)
        if not subject.lost:
            play.tell(subject.faction, "sponsor_left", code=subject.code)
        play.tell(faction, "sponsor_joined", code=subject.code)


class Capture(Edit):
    do: Literal["capture"] = "capture"
    code: Typed
    holder: Typed

    def apply(self, play: Play) -> None:
        victim, holder = character(play, self.code, "code"), in_play(play, self.holder, "holder")
        if holder == victim.faction:
            raise Refusal(Why.OWN_HOLDER, "holder")
        if holder == victim.holder:
            raise Refusal(Why.NO_CHANGE, "holder")
        _check_can_go(play, victim)
        imprison(play, victim, holder)
        lose_notebooks(play, [victim], play.world.free(holder), prisoners=[victim])


def _check_can_go(play: Play, member: Character) -> None:
    if not member.alive:
        raise Refusal(Why.IS_DEAD, "code", code=member.code)
    # Otherwise a game could be over before its first turn.
    if play.world.turn == 0 and play.world.free(member.faction) == [member]:
        raise Refusal(Why.LAST_MEMBER, "code", faction=member.faction)


def _defect(play: Play, member: Character, faction: str) -> None:
    """Move a character to another faction, where he arrives free and without notebooks."""
    _check_can_go(play, member)
    world, old = play.world, play.world.factions[member.faction]
    play.change(member, faction=faction, holder=None)
    if member.holder:
        play.tell(member.holder, "captive_freed", code=member.code)
    play.tell(old.name, "member_left", code=member.code)
    tell_joined(play, world.characters[member.code])
    # His old faction digs up what he hid, since he knows where it is.
    lose_notebooks(play, [member], prisoners=[member])
    # He leaves his orders, or his old faction's pages would follow him under any new code.
    kept = tuple(order | {"by": [code for code in order["by"] if code != member.code]} for order in old.kept)
    play.change_faction(old.name, kept=kept, receiver=None if old.receiver == member.code else old.receiver)
