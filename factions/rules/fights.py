"""Attacks, and the fights that they start (5, 7.4)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from dice import Faces, Key
from factions.rules.carrying import lose_notebooks
from factions.rules.checking import Check
from factions.rules.classes import Class, ClassTable, all_are
from factions.rules.guards import guards_of
from factions.rules.losses import capture, kill
from factions.rules.order import Act, Aimed
from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.view import Member
from factions.rules.world import Character, Mode
from gm.contract.matching import find


class Attack(Aimed):
    rule = "5"
    skill = "force"

    do: Literal["attack"] = "attack"
    mode: Mode = "kill"

    def check_group(self, group: Sequence[Class], table: ClassTable) -> None:
        super().check_group(group, table)
        if all_are("support", table, group):
            raise Refusal(Why.SUPPORT_ALONE)
        if all_are("killer", table, group) and self.mode != "kill":
            raise Refusal(Why.KILLERS_ALONE, "mode")

    def check(self, check: Check, group: Sequence[Member]) -> None:
        super().check(check, group)
        own = check.own(self.target)
        if own and own.status == "free":
            raise Refusal(Why.OWN_CHARACTER, "target")
        if check.holds(self.target):
            raise Refusal(Why.OWN_CAPTIVE, "target")

    def carry_out(self, act: Act) -> None:
        target = act.play.character(self.target)
        if target is None or not target.alive:
            act.play.note("no_target", target=self.target)
            act.tell("nobody_there")
        elif target.holder == act.faction:
            raise Refusal(Why.OWN_CAPTIVE, "target")
        elif target.free and target.faction == act.faction:
            raise Refusal(Why.OWN_CHARACTER, "target")
        else:
            Fight(act, target, self.mode, find(self.target, target.codes) or target.code).run()


def defence_key(attack: Key) -> Key:
    return (*attack, "defence")


def count_hits(faces: Faces, mode: Mode) -> tuple[int, int]:
    """How many kills and captures the faces make (5.4)."""
    low, high = sum(6 <= face <= 8 for face in faces), sum(face >= 9 for face in faces)
    return {"kill": (low + high, 0), "capture": (low, high), "alive": (0, high)}[mode]


@dataclass
class Side:
    faction: str
    fighters: Sequence[Character]
    mode: Mode
    killed: list[Character] = field(default_factory=list)
    taken: list[Character] = field(default_factory=list)

    @property
    def fallen(self) -> list[Character]:
        return self.killed + self.taken

    @property
    def standing(self) -> list[Character]:
        fallen = {character.code for character in self.fallen}
        return [fighter for fighter in self.fighters if fighter.code not in fallen]

    def suffer(self, bodies: list[Character], kills: int, captures: int) -> None:
        """Hits fall on the bodies in order; surplus kills are dropped before captures (5.5)."""
        captures = min(captures, len(bodies))
        kills = min(kills, len(bodies) - captures)
        self.killed, self.taken = bodies[:kills], bodies[kills : kills + captures]


class Fight:
    def __init__(self, act: Act, target: Character, mode: Mode, known_as: str) -> None:
        #: The code by which the attackers know the target. The GM may have given him another since.
        self.known_as = known_as
        self.act = act
        self.play = act.play
        self.target = target
        self.rescue = target.faction == act.faction
        self.attack = Side(act.faction, act.group, mode)
        self.defence = _defenders(act.play, target, act.faction)

    def run(self) -> None:
        if self.defence.fighters or not self.rescue:
            self._trade_hits()
        winner = self._winner()
        self._note(winner)
        self._remove_fallen(winner)
        freed = self.rescue and (winner is self.attack or not self.defence.standing)
        if freed:
            self._free_target()
        self._take_notebooks(winner)
        self._tell(freed)

    def _trade_hits(self) -> None:
        play, key, attack, defence = self.play, self.act.key, self.attack, self.defence
        settings, table = play.world.settings, play.world.settings.classes
        bonus = settings.captive_attack * play.held(attack.faction, defence.faction)
        attack_faces = self.act.roll("force", bonus)
        size = sum(table[each.class_].defence_dice for each in defence.fighters)
        defence_faces = play.roll(defence_key(key), size)

        bodies = play.cheapest_first(key, defence.fighters)
        if self.target.holder and not self.rescue:
            bodies.append(self.target)
        defence.suffer(bodies, *count_hits(attack_faces, attack.mode))
        exposed = (each for each in attack.fighters if "safe" not in table[each.class_].traits)
        attack.suffer(play.cheapest_first(key, exposed), *count_hits(defence_faces, defence.mode))

    def _winner(self) -> Side | None:
        """The side that wins by 5.7, if either does."""
        standing = [side for side in (self.attack, self.defence) if side.standing]
        if len(standing) < 2:
            return standing[0] if standing else None
        lead = len(self.defence.fallen) - len(self.attack.fallen)
        return self.attack if lead > 0 else self.defence if lead < 0 else None

    def _keepers(self, side: Side) -> list[Character]:
        """Those standing whose faction gets the side's prisoners and loot (5.8)."""
        standing = side.standing
        own = [each for each in standing if each.faction == side.faction]
        if own or not (most_expensive := self.play.most_expensive(self.act.key, standing)):
            return own
        return [each for each in standing if each.faction == most_expensive.faction]

    def _remove_fallen(self, winner: Side | None) -> None:
        for side, enemy in self._pairs():
            # Sorted by code, since the order in which they fell would tell their captor who is cheaper.
            for victim in sorted(side.fallen, key=lambda character: character.code):
                if enemy is winner and victim in side.taken:
                    capture(self.play, victim, enemy.fighters, self._keepers(enemy))
                else:
                    kill(self.play, victim, enemy.fighters, "fight")

    def _free_target(self) -> None:
        self.play.change(self.target, holder=None)
        self.play.tell(self.attack.faction, "member_rescued", code=self.target.code)
        self.play.tell(self.defence.faction, "captive_rescued", code=self.target.code)

    def _take_notebooks(self, winner: Side | None) -> None:
        for side, enemy in self._pairs():
            prisoners = side.taken if enemy is winner else []
            lose_notebooks(self.play, side.fallen, self._keepers(enemy), prisoners)

    def _tell(self, freed: bool) -> None:
        """Each faction learns its own losses and how many the enemy lost (5.10)."""
        attack, defence = self.attack, self.defence
        losses = {"lost": _codes(attack.fallen), "enemy_losses": len(defence.fallen)}
        self.act.tell("attacked", target=self.known_as, fate=self._fate(freed), **losses)
        for faction in dict.fromkeys(each.faction for each in defence.fighters):
            fought = _codes([each for each in defence.fighters if each.faction == faction])
            lost = [code for code in _codes(defence.fallen) if code in fought]
            self.play.tell(faction, "defended", fought=fought, lost=lost, enemy_losses=len(attack.fallen))

    def _fate(self, freed: bool) -> str:
        if self.rescue:
            return "freed" if freed else "still_held"
        now = self.play.world.characters[self.target.code]
        return "killed" if not now.alive else "captured" if now.holder == self.attack.faction else "survived"

    def _note(self, winner: Side | None) -> None:
        self.play.note(
            "fight",
            faction=self.defence.faction,
            defenders=_codes(self.defence.fighters),
            defence=self.defence.mode,
            winner=None if winner is None else "attack" if winner is self.attack else "defence",
        )

    def _pairs(self) -> tuple[tuple[Side, Side], ...]:
        return (self.defence, self.attack), (self.attack, self.defence)


def _defenders(play: Play, target: Character, attacker: str) -> Side:
    """The target and his guards; for a captive, his guards alone, and for his holder (5.2, 7.4)."""
    guards = [guard for guard in guards_of(play, target) if guard.faction != attacker]
    fighters = guards if target.holder else [target, *guards]
    faction = play.world.factions[target.holder or target.faction]
    killers = all_are("killer", play.world.settings.classes, (fighter.class_ for fighter in fighters))
    return Side(faction.name, fighters, "kill" if killers else faction.defence)


def _codes(characters: Sequence[Character]) -> list[str]:
    return sorted(character.code for character in characters)
