"""The one filter between the true world and a player (11). Nothing is visible unless it is listed here."""

from dataclasses import dataclass
from typing import Literal

from factions.rules.classes import Class
from factions.rules.world import Character, Fate, Kind, Lead, Mode, Notebook, Settings, Topic, World
from gm.contract.matching import key_fold
from gm.contract.rules import Json


# No slots here or in `world`: with them, a frozen dataclass comes out of a cache several times as slowly.
@dataclass(frozen=True)
class PublicFaction:
    name: str
    kind: Kind
    npc: bool
    out: bool


@dataclass(frozen=True)
class Member:
    code: str
    name: str
    class_: Class
    status: Literal["free", "captive", "dead"]
    fate: Fate | None


@dataclass(frozen=True)
class Prisoner:
    code: str
    faction: str


@dataclass(frozen=True)
class Belief:
    """A lead as its faction has it: a lie and an unconfirmed truth are alike."""

    turn: int
    source: str
    what: Topic
    about: str
    value: str
    confirmed: bool


@dataclass(frozen=True)
class View:
    turn: int
    settings: Settings
    factions: tuple[PublicFaction, ...]
    name: str
    kind: Kind
    out: bool
    coins: int
    defence: Mode
    receiver: str | None
    kept: tuple[Json, ...]
    roster: tuple[Member, ...]
    sponsors: tuple[str, ...]
    notebooks: tuple[Notebook, ...]
    captives: tuple[Prisoner, ...]
    leads: tuple[Belief, ...]

    @property
    def free(self) -> list[Member]:
        return [member for member in self.roster if member.status == "free"]

    @property
    def rivals(self) -> list[str]:
        return [each.name for each in self.factions if each.name != self.name and not each.out]

    def confirmed(self, what: Topic) -> list[Belief]:
        return [lead for lead in self.leads if lead.what == what and lead.confirmed]


def view_of(world: World, name: str, with_leads: bool = True) -> View:
    """What a faction knows. Lists are sorted where their true order would tell who acted or joined first.

    No order's legality depends on a lead, so a check does without them.
    """
    faction = world.factions[name]
    notebooks = (notebook for notebook in world.notebooks.values() if notebook.faction == name)
    captives = (Prisoner(captive.code, captive.faction) for captive in world.captives(name))
    leads = (belief(lead) for lead in (world.leads if with_leads else ()) if lead.faction == name)
    return View(
        turn=world.turn,
        settings=world.settings,
        factions=tuple(PublicFaction(f.name, f.kind, f.npc, f.out) for f in world.factions.values()),
        name=name,
        kind=faction.kind,
        out=faction.out,
        coins=faction.coins,
        defence=faction.defence,
        receiver=faction.receiver,
        kept=faction.kept,
        roster=tuple(_member(character) for character in world.members(name)),
        sponsors=tuple(world.sponsors_of(name)),
        notebooks=tuple(sorted(notebooks, key=lambda notebook: notebook.id)),
        captives=tuple(sorted(captives, key=lambda captive: captive.code)),
        leads=tuple(
            sorted(leads, key=lambda lead: (lead.turn, lead.what, key_fold(lead.about), lead.source))
        ),
    )


def belief(lead: Lead) -> Belief:
    return Belief(lead.turn, lead.source, lead.what, lead.about, lead.value, lead.confirmed)


def _member(character: Character) -> Member:
    status: Literal["free", "captive", "dead"] = (
        "free" if character.free else "captive" if character.alive else "dead"
    )
    return Member(character.code, character.name, character.class_, status, character.fate)
