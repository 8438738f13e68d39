"""Each lie, the truth that it hid, and the orders that were spent on it.

An order is charged to a lie only if it names what the lie made up: a code that nobody has, a name that is not
its subject's, a crime that never was, or a bystander of whom the faction had no true word. Where a lie only
misdescribes somebody real, nobody can say what the faction would have done without it. Its orders about him
are then listed, and not charged.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from factions.replay.history import Chapter, Deed, History
from factions.replay.knowing import CODE_IN_VALUE, Knowledge
from factions.rules.world import Character, Crime, Lead, Sponsor
from gm.contract.matching import fold

CRIMES = ("robbery", "murder", "notebook", "neutralised")
#: The orders that are worth listing beside a lie about a real person or a real crime.
_SWAYED = {"faction": ("attack", "write"), "class": ("attack", "write")} | dict.fromkeys(CRIMES, ("inquest",))


@dataclass(eq=False)
class Lie:
    #: From 1, in the order in which they were first told.
    number: int
    #: As it was first told.
    lead: Lead
    #: Who really had the code that it is about, and the code or name that it gives.
    subject: Character | Sponsor | None
    named: Character | Sponsor | None
    #: The culprit whom an inquest's lie stood for.
    culprit: Character | Sponsor | None
    #: The latest real crime against its subject.
    crime: Crime | None
    #: The confirmed lead that set it right.
    correction: Lead | None
    #: The lie whose false code was being looked into when this one was told.
    parent: "Lie | None" = None
    children: list["Lie"] = field(default_factory=list)
    turns: list[int] = field(default_factory=list)
    spent: list[Deed] = field(default_factory=list)
    swayed: list[Deed] = field(default_factory=list)

    def family(self) -> list["Lie"]:
        """It and all that grew from it."""
        found = [self]
        for lie in found:
            found += lie.children
        return found

    def root(self) -> "Lie":
        lie = self
        while lie.parent:
            lie = lie.parent
        return lie

    def cost(self) -> list[Deed]:
        """With that of the lies that grew from it. No order is charged to two lies."""
        return [deed for lie in self.family() for deed in lie.spent]


def hands(deeds: list[Deed]) -> int:
    """In character-turns."""
    return sum(deed.hands for deed in deeds)


Bait = tuple[Literal["code", "victim", "name", "subject"], str]


class Lies:
    def __init__(self, history: History, knowledge: Knowledge) -> None:
        self._history, self._knowledge = history, knowledge
        self._told: dict[tuple[str, ...], Lie] = {}
        self._baited: dict[Bait, list[Lie]] = {}
        self._asked: dict[tuple[int, str, str, str], Lie] = {}
        #: The lie that each order was spent on.
        self.charged: dict[Deed, Lie] = {}
        for chapter in history.chapters:
            # Orders first: a lie is heard only once its turn is over.
            for deed in chapter.deeds:
                if deed.done:
                    self._charge(chapter, deed)
            for lead in chapter.after.leads:
                if lead.lie:
                    self._hear(chapter, lead)
        self.all = list(self._told.values())

    def find(self, faction: str, what: str, about: str, value: str) -> Lie | None:
        return self._told.get((faction, what, fold(about), fold(value)))

    def _hear(self, chapter: Chapter, lead: Lead) -> None:
        lie = self.find(lead.faction, lead.what, lead.about, lead.value)
        if lie is None:
            lie = self._new(chapter, lead)
            self._told[lead.faction, lead.what, fold(lead.about), fold(lead.value)] = lie
            if lie.parent:
                lie.parent.children.append(lie)
            for bait in self._baits(lie):
                self._baited.setdefault(bait, []).append(lie)
        if chapter.number not in lie.turns:
            lie.turns.append(chapter.number)

    def _new(self, chapter: Chapter, lead: Lead) -> Lie:
        history = self._history
        # The GM's leads come among his other rulings, and the rest before any of them.
        worlds = (chapter.after,) if lead.source == "gm" else (chapter.before, chapter.after)
        subject, crimes = (
            history.bearer(lead.about, *worlds),
            history.crimes_against(lead.about, chapter.number),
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

    def _baits(self, lie: Lie) -> Iterator[Bait]:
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

    def _charge(self, chapter: Chapter, deed: Deed) -> None:
        # Players trade codes and names, so one faction may pay for a lie that was told to another.
        causes = sorted(self._causes(chapter, deed), key=lambda lie: lie.lead.faction != deed.faction)
        if causes:
            causes[0].spent.append(deed)
            self.charged[deed] = self._asked[deed.turn, deed.faction, deed.do, _aim(deed)] = causes[0]
            return
        for lie in self._baited.get(("subject", self._history.identity(_aim(deed))), ()):
            believed = not lie.correction or lie.correction.turn >= deed.turn
            if believed and lie.lead.faction == deed.faction and deed.do in _SWAYED[lie.lead.what]:
                lie.swayed.append(deed)

    def _causes(self, chapter: Chapter, deed: Deed) -> Iterator[Lie]:
        history, target = self._history, deed.order.get("target", "")
        if deed.do == "write":
            yield from self._false_names(deed)
        elif target:
            crimes = history.crimes_against(target, deed.turn)
            real = history.bearer(target, chapter.before)
            for lie in self._baited.get(("code", history.identity(target)), ()):
                if not (real or crimes) or self._framed(lie, deed, real):
                    yield lie
            if deed.do == "inquest" and not crimes:
                lies = self._baited.get(("victim", history.identity(target)), ())
                yield from (lie for lie in lies if lie.lead.faction == deed.faction)

    def _framed(self, lie: Lie, deed: Deed, real: Character | Sponsor | None) -> bool:
        """Whether the lie was all that the faction had on a real stranger."""
        if not (real and lie.named) or lie.lead.faction != deed.faction or real.faction == deed.faction:
            return False
        return not self._knowledge.of_code(deed.faction, real.code, deed.turn)

    def _false_names(self, deed: Deed) -> Iterator[Lie]:
        name, died = deed.order["name"], _aim(deed)
        if self._knowledge.of_name(deed.faction, name, deed.turn):
            return
        for lie in self._baited.get(("name", fold(name)), ()):
            # A ruling may since have made it his name after all.
            came_true = self._history.identity(died) == self._history.identity(lie.lead.about)
            if not came_true and (lie.lead.faction == deed.faction or not (lie.named or died)):
                yield lie


def _aim(deed: Deed) -> str:
    """The code that an order names or, for a written name, that of whoever died of it."""
    if deed.do == "write":
        return next((str(each["code"]) for each in deed.data("member_died")), "")
    return str(deed.order.get("target", ""))
