"""The rows of the table of factions."""

from dataclasses import dataclass
from typing import cast

from django.utils.translation import gettext as _

from factions.limits import MAX_COINS, MAX_SPONSORS
from factions.moving_in.records import Record
from factions.moving_in.words import BOT, KINDS
from factions.rules.founding import Founding
from factions.rules.refusals import Refusal
from factions.rules.world import Kind, Settings
from factions.wording.refusals import word_refusal
from gm.contract.limits import MAX_NAME, MAX_SEATS
from gm.contract.matching import fold
from gm.wording.findings import Findings, Place


@dataclass
class Entrant:
    place: Place
    name: str
    kind: Kind = "mafia"
    coins: int = 0
    #: The nickname or the account's name in the table, if any.
    player: str = ""
    #: How many it has in all, if the table says so.
    sponsors: int | None = None

    @property
    def is_bot(self) -> bool:
        return fold(self.player) in BOT.known

    def founding(self, settings: Settings) -> Founding:
        """The least that the rules accept. Only its name and kind outlast the ruling."""
        cheapest = settings.cheapest(self.kind)
        roster = {} if settings.free_recruits(self.kind) else {cheapest: 1}
        carrier = cheapest if self.kind == "sect" else None
        return Founding(name=self.name, kind=self.kind, roster=roster, carrier=carrier)


def read_entrants(records: list[Record], settings: Settings, findings: Findings) -> list[Entrant]:
    """A faction with one bad cell is kept, or every row that names it would be called bad too."""
    entrants: list[Entrant] = []
    for record in records[:MAX_SEATS]:
        with findings.reading(record.place):
            entrant = Entrant(record.place, record.required("name", MAX_NAME))
            try:
                entrant.founding(settings).check_name(each.name for each in entrants)
            except Refusal as refusal:
                findings.fault(record.place, word_refusal(refusal))
                continue
            entrants.append(entrant)
            _read(record, entrant)
            if not settings.can_found(entrant.kind):
                cause = _("Under this game's rules a faction of this kind can buy nobody at the start.")
                findings.fault(record.place, cause)
    for record in records[MAX_SEATS:]:
        findings.fault(record.place, _("A game has at most %(most)s seats.") % {"most": MAX_SEATS})
    return entrants


def _read(record: Record, entrant: Entrant) -> None:
    entrant.player = record.text("player", MAX_NAME)
    entrant.kind = cast(Kind, record.choice("kind", KINDS))
    entrant.coins = record.number("coins", MAX_COINS)
    entrant.sponsors = record.number("sponsors", MAX_SPONSORS) if record.cell("sponsors") else None
