"""Each lie, the truth that it hid, and the orders that were spent on it.

An order is charged to a lie only if it names what the lie made up: a code that nobody has, a name that is not
its subject's, a crime that never was, or a bystander of whom the faction had no true word. Where a lie only
misdescribes somebody real, nobody can say what the faction would have done without it. Its orders about him
are then listed, and not charged.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from factions.replay.history import History, OrderResult, TurnRecord
from factions.replay.knowledge import CODE_IN_VALUE, Knowledge
from factions.rules.world import Character, Crime, Lead, Sponsor
from gm.contract.matching import fold

CRIMES = ("robbery", "murder", "notebook", "neutralised")
#: The orders that are worth listing beside a lie about a real person or a real crime.
_SWAYED = {"faction": ("attack", "write"), "class": ("attack", "write")} | dict.fromkeys(CRIMES, ("inquest",))


@dataclass(eq=False)
class Lie:
    #: From 1, in the order in which they were first told.
    number: int
    #: The lead in which the lie was first told.
    lead: Lead
    #: Who really had the code that the lie is about, and the code or name that it gives.
    subject: Character | Sponsor | None
    named: Character | Sponsor | None
    #: The culprit whom an inquest's lie stood for.
    culprit: Character | Sponsor | None
    #: The latest real crime against its subject.
    crime: Crime | None
    #: The confirmed lead that set the lie right.
    correction: Lead | None
    #: The lie whose false code was being looked into when this one was told.
    parent: "Lie | None" = None
    children: list["Lie"] = field(default_factory=list)
    turns: list[int] = field(default_factory=list)
    spent: list[OrderResult] = field(default_factory=list)
    swayed: list[OrderResult] = field(default_factory=list)

    def family(self) -> list["Lie"]:
        """This lie and all that grew from it."""
        found = [self]
        for lie in found:
            found += lie.children
        return found

    def root(self) -> "Lie":
        lie = self
        while lie.parent:
            lie = lie.parent
        return lie

    def cost(self) -> list[OrderResult]:
        """The orders spent on this lie and on those that grew from it. No order is charged to two lies."""
        return [result for lie in self.family() for result in lie.spent]


def character_turns(results: list[OrderResult]) -> int:
    return sum(result.group_size for result in results)


Mention = tuple[Literal["code", "victim", "name", "subject"], str]


class Lies:
    def __init__(self, history: History, knowledge: Knowledge) -> None:
        self._history, self._knowledge = history, knowledge
        self._told: dict[tuple[str, ...], Lie] = {}
        self._mentioned: dict[Mention, list[Lie]] = {}
        self._asked: dict[tuple[int, str, str, str], Lie] = {}
        #: The lie that each order was spent on.
        self.charged: dict[OrderResult, Lie] = {}
        for record in history.records:
            # Orders first: a lie is heard only once its turn is over.
            for result in record.results:
                if result.done:
                    self._charge(record, result)
            for lead in record.after.leads:
                if lead.lie:
                    self._hear(record, lead)
        self.all = list(self._told.values())

    def find(self, faction: str, what: str, about: str, value: str) -> Lie | None:
        return self._told.get((faction, what, fold(about), fold(value)))

    def _hear(self, record: TurnRecord, lead: Lead) -> None:
        lie = self.find(lead.faction, lead.what, lead.about, lead.value)
        if lie is None:
            lie = self._new(record, lead)
            self._told[lead.faction, lead.what, fold(lead.about), fold(lead.value)] = lie
            if lie.parent:
                lie.parent.children.append(lie)
            for mention in self._mentions(lie):
                self._mentioned.setdefault(mention, []).append(lie)
        if record.number not in lie.turns:
            lie.turns.append(record.number)

    def _new(self, record: TurnRecord, lead: Lead) -> Lie:
        history = self._history
        # The GM's leads come among his other rulings, and the rest before any of them.
        worlds = (record.after,) if lead.source == "gm" else (record.before, record.after)
        subject, crimes = (
            history.bearer(lead.about, *worlds),
            history.crimes_against(lead.about, record.number),
        )
        named: Character | Sponsor | None = None
        if lead.what in CODE_IN_VALUE:
            named = history.bearer(lead.value, *worlds)
        elif (lead.what, lead.source) == ("name", "gm"):
            named = next((c for c in worlds[0].characters.values() if fold(c.name) == fold(lead.value)), None)
        return Lie(
            number=len(self._told) + 1,
            lead=lead,
            subject=subject,
            named=named,
            culprit=history.bearer(lead.instead_of, *worlds),
            # An inquest that found no culprit to lie about came before any crime of its own turn.
            crime=crimes[-1] if crimes and (lead.source != "inquest" or lead.instead_of) else None,
            correction=self._knowledge.correction(lead, subject),
            parent=self._asked.get((lead.turn, lead.faction, lead.source, lead.about)),
        )

    def _mentions(self, lie: Lie) -> Iterator[Mention]:
        lead, identity = lie.lead, self._history.identity
        if lead.what == "name":
            yield "name", fold(lead.value)
        if lead.what in CODE_IN_VALUE:
            yield "code", identity(lead.value)
        # An inquiry's subject is a code that the player typed, so it is not the lie that made it up.
        if lead.source in ("gm", "gather") and lead.what != "sponsor" and not lie.crime:
            if not lie.subject:
                yield "code", identity(lead.about)
            elif lead.what in CRIMES:
                yield "victim", identity(lead.about)
        if lead.what in _SWAYED and (lie.subject or lie.crime):
            yield "subject", identity(lead.about)

    def _charge(self, record: TurnRecord, result: OrderResult) -> None:
        # Players trade codes and names, so one faction may pay for a lie that was told to another.
        causes = sorted(self._causes(record, result), key=lambda lie: lie.lead.faction != result.faction)
        if causes:
            causes[0].spent.append(result)
            self.charged[result] = self._asked[result.turn, result.faction, result.do, _aim(result)] = causes[
                0
            ]
            return
        for lie in self._mentioned.get(("subject", self._history.identity(_aim(result))), ()):
            believed = not lie.correction or lie.correction.turn >= result.turn
            if believed and lie.lead.faction == result.faction and result.do in _SWAYED[lie.lead.what]:
                lie.swayed.append(result)

    def _causes(self, record: TurnRecord, result: OrderResult) -> Iterator[Lie]:
        history, target = self._history, result.order.get("target", "")
        if result.do == "write":
            yield from self._false_names(result)
        elif target:
            crimes = history.crimes_against(target, result.turn)
            real = history.bearer(target, record.before)
            for lie in self._mentioned.get(("code", history.identity(target)), ()):
                if not (real or crimes) or self._framed(lie, result, real):
                    yield lie
            if result.do == "inquest" and not crimes:
                lies = self._mentioned.get(("victim", history.identity(target)), ())
                yield from (lie for lie in lies if lie.lead.faction == result.faction)

    def _framed(self, lie: Lie, result: OrderResult, real: Character | Sponsor | None) -> bool:
        """Whether the lie was all that the faction had on a real stranger."""
        if not (real and lie.named) or lie.lead.faction != result.faction or real.faction == result.faction:
            return False
        return not self._knowledge.of_code(result.faction, real.code, result.turn)

    def _false_names(self, result: OrderResult) -> Iterator[Lie]:
        name, died = result.order["name"], _aim(result)
        if self._knowledge.of_name(result.faction, name, result.turn):
            return
        for lie in self._mentioned.get(("name", fold(name)), ()):
            # A ruling may since have made it his name after all.
            came_true = self._history.identity(died) == self._history.identity(lie.lead.about)
            if not came_true and (lie.lead.faction == result.faction or not (lie.named or died)):
                yield lie


def _aim(result: OrderResult) -> str:
    """The code that an order names or, for a written name, that of whoever died of it."""
    if result.do == "write":
        return next((str(each["code"]) for each in result.data("member_died")), "")
    return str(result.order.get("target", ""))
