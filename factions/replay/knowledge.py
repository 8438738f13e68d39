"""When a faction first had true word of somebody."""

from collections.abc import Iterator
from typing import NamedTuple

from factions.replay.casualties import Casualty
from factions.replay.history import History, TurnRecord
from factions.rules.world import Character, Lead, Sponsor
from gm.contract.matching import fold

#: The topics whose value is a code. Those of the others are about one, or about a faction.
CODE_IN_VALUE = ("culprit", "sponsor")


class Trail(NamedTuple):
    """The leads that brought attackers or a writer to a victim. A player may also be told by another."""

    code: Lead | None
    name: Lead | None


class Knowledge:
    def __init__(self, history: History) -> None:
        self._history = history
        self._codes: dict[tuple[str, str], Lead] = {}
        self._names: dict[tuple[str, str], Lead] = {}
        self._confirmed: dict[tuple[str, str, str, str], Lead] = {}
        for lead in (lead for record in history.records for lead in record.after.leads if not lead.lie):
            about = history.identity(lead.about)
            self._codes.setdefault((lead.faction, about), lead)
            if lead.what in CODE_IN_VALUE:
                self._codes.setdefault((lead.faction, history.identity(lead.value)), lead)
            elif lead.what == "name":
                self._names.setdefault((lead.faction, fold(lead.value)), lead)
            if lead.confirmed:
                self._confirmed.setdefault(
                    (lead.faction, lead.what, about, history.identity(lead.value)), lead
                )

    def of_code(self, faction: str, code: str, before: int) -> Lead | None:
        return _before(self._codes.get((faction, self._history.identity(code))), before)

    def of_name(self, faction: str, name: str, before: int) -> Lead | None:
        return _before(self._names.get((faction, fold(name))), before)

    def correction(self, lie: Lead, subject: Character | Sponsor | None) -> Lead | None:
        """The first lead that confirmed the truth which this lie hid."""
        truths = {"culprit": lie.instead_of}
        if isinstance(subject, Character):
            truths |= {"name": subject.name, "faction": subject.faction, "class": subject.class_}
        if not (truth := truths.get(lie.what)):
            return None
        identity = self._history.identity
        return self._confirmed.get((lie.faction, lie.what, identity(lie.about), identity(truth)))

    def discoveries(self, record: TurnRecord) -> Iterator[tuple[Lead, Character]]:
        """The leads of a turn that first gave a faction the code, or the name, of a living stranger."""
        for lead in record.after.leads:
            code = lead.value if lead.what in CODE_IN_VALUE else lead.about
            first = self.of_name if lead.what == "name" else self.of_code
            if first(lead.faction, lead.value if lead.what == "name" else code, record.number + 1) is lead:
                found = self._history.bearer(code, record.after)
                if isinstance(found, Character) and found.alive and found.faction != lead.faction:
                    yield lead, found

    def trail(self, casualty: Casualty) -> Trail | None:
        """The leads behind a casualty; None unless the victim was the order's target and a stranger."""
        if (
            casualty.result is None
            or casualty.how not in ("write", "attack")
            or casualty.by == casualty.victim.faction
        ):
            return None
        code = self.of_code(casualty.by, casualty.victim.code, casualty.turn)
        if casualty.how == "write":
            return Trail(code, self.of_name(casualty.by, casualty.victim.name, casualty.turn))
        aimed = self._history.identity(casualty.result.order.get("target", ""))
        return Trail(code, None) if aimed == self._history.identity(casualty.victim.code) else None


def _before(lead: Lead | None, turn: int) -> Lead | None:
    return lead if lead and lead.turn < turn else None
