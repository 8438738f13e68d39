"""Orders to suggest to a player, the most urgent first. They follow from what he knows, with no dice."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, Literal, NamedTuple

from factions.advice.dossier import Dossier, File
from factions.advice.needs import Quarry, unguarded, unrescued
from factions.advice.spare import Spare
from factions.advice.statements import Grade
from factions.advice.targets import from_files, next_orders
from factions.rules.classes import Class, recruitable
from factions.rules.view import Member, View
from gm.contract.matching import find
from gm.contract.rules import Json

SHOWN = 3

Reason = Literal[
    "unguarded",
    "confirmed_name",
    "hidden_notebook",
    "rescue",
    "unconfirmed_name",
    "no_name",
    "doubtful_name",
    "safe_attack",
    "doubtful_code",
    "maybe_ally",
    "unsolved",
    "more_crimes",
    "recruit",
    "sponsors",
    "known_sponsor",
    "loot",
    "carrier",
    "enemy_sponsors",
]


class Suggestion(NamedTuple):
    reason: Reason
    order: Json
    #: The code of whoever the reason is about, if anybody.
    about: str = ""


Ideas = Iterator[Suggestion]


def suggest(view: View, dossier: Dossier, plan: Json) -> list[Suggestion]:
    """Any of them, in any sequence, can be added to the plan."""
    return list(islice(_Adviser(view, dossier, plan).suggestions(), SHOWN))


def _idea(reason: Reason, do: str, group: Sequence[Member], about: str = "", **fields: Any) -> Suggestion:
    # Only a fight is worse than nothing for want of a man (2.5).
    marks = {"despite_losses": True} if group[1:] and do != "attack" else {}
    return Suggestion(reason, {"do": do, "by": [member.code for member in group], **fields, **marks}, about)


class _Adviser:
    """Each method yields the ideas of one sort, the best first, for those who are still idle."""

    def __init__(self, view: View, dossier: Dossier, plan: Json) -> None:
        self.view, self.dossier, self.spare = view, dossier, Spare(view, plan)
        self.writes = view.kind != "police" and bool(view.notebooks)
        self.quarry = Quarry(view, dossier)
        self.allies = self.quarry.allies

    def suggestions(self) -> Ideas:
        for urgent in (self._guard_captives, self._write_confirmed, self._retrieve, self._rescue):
            while taken := self._take(urgent):
                yield taken
        hunt = (self._write_unconfirmed, self._find_name, self._attack, self._find_faction, self._inquest)
        growth = (self._recruit, self._sponsors, self._neutralise, self._rob)
        routine = (*hunt, self._gather, *growth, self._guard_carrier, self._enemy_sponsors)
        # Kinds that the plan lacks come first, so that taking one suggestion leaves the others standing.
        given = {order["do"] for order in self.spare.orders} - {"write", "guard"}
        for passed_over in (given, *[set()] * SHOWN):
            yield from filter(None, (self._take(sort, passed_over) for sort in routine))

    def _take(self, sort: Callable[[], Ideas], passed_over: set[str] | None = None) -> Suggestion | None:
        for idea in sort() if self.spare.idle else ():
            if not idea.order["by"] or idea.order["do"] in (passed_over or ()):
                break
            if order := self.spare.take(idea.order):
                return idea._replace(order=order)
        return None

    # What is urgent

    def _guard_captives(self) -> Ideas:
        spare = self.spare
        for code in unguarded(self.view, spare.orders):
            yield _idea("unguarded", "guard", spare.least_missed(spare.idle), code, captives=True)

    def _write_confirmed(self) -> Ideas:
        return self._write("confirmed", "confirmed_name")

    def _retrieve(self) -> Ideas:
        spare = self.spare
        hidden = [each.id for each in self.view.notebooks if not each.carrier]
        if self.writes and hidden and not spare.carriers and not spare.has("retrieve"):
            fetcher = spare.least_missed(spare.idle)
            for code, _name in self.quarry.names("confirmed", spare.orders):
                yield _idea("hidden_notebook", "retrieve", fetcher, code, notebook=hidden[0])

    def _rescue(self) -> Ideas:
        for code in unrescued(self.view, self.spare.orders):
            yield _idea("rescue", "attack", self.spare.raiders(rescue=True), code, target=code)

    # The hunt, from its last step back to its first

    def _open(self, do: str) -> Iterator[File]:
        """The suspects whom such an order would follow up, and whom the plan leaves alone."""
        for file in self.quarry.files:
            doomed = any(self.spare.has("write", claim.value) for claim in file.about("name"))
            busy = doomed or self.spare.has("attack", file.title) or self.spare.has(do, file.title)
            if not busy and any(each.do == do for each in next_orders(self.view, file)):
                yield file

    def _write(self, grade: Grade, reason: Reason) -> Ideas:
        writer = self.spare.writers
        for code, name in self.quarry.names(grade, self.spare.orders) if self.writes and writer else ():
            yield _idea(reason, "write", writer, code, name=name)

    def _write_unconfirmed(self) -> Ideas:
        """A lie is nobody's name (9.4), so it costs only the notebook's use."""
        return self._write("unconfirmed", "unconfirmed_name")

    def _ask(self, reason: Reason, do: str, about: str = "", **fields: Any) -> Suggestion:
        return _idea(reason, do, self.spare.ablest("investigation", self.spare.idle), about, **fields)

    def _find_name(self) -> Ideas:
        for file in self._open("find_name") if self.writes else ():
            reason: Reason = "doubtful_name" if file.beyond_hearsay("name") else "no_name"
            yield self._ask(reason, "find_name", file.title, target=file.title)

    def _attack(self) -> Ideas:
        groups: dict[Class | None, list[Member]] = {}
        for file in self._open("attack"):
            sure = file.grade == "confirmed"
            # Without a notebook an attack is how a code is tried: a false one costs only the action (5.1).
            if self.writes and not sure:
                break
            known = each if (each := file.confirmed("class")) in self.spare.table else None
            if known not in groups:
                groups[known] = self.spare.raiders(known)
            if groups[known] and (file.confirmed("faction") or not self.allies):
                reason: Reason = "safe_attack" if sure else "doubtful_code"
                yield _idea(reason, "attack", groups[known], file.title, target=file.title)

    def _find_faction(self) -> Ideas:
        for file in self._open("find_faction") if self.allies else ():
            yield self._ask("maybe_ally", "find_faction", file.title, target=file.title)

    def _inquest(self) -> Ideas:
        sects = [each.name for each in self.view.factions if each.kind == "sect"]
        # Whoever has the only notebook can only be lied to about its use (9.1).
        believed = (
            ["confirmed"] if self.writes and sects == [self.view.name] else ["confirmed", "unconfirmed"]
        )
        crimes = (file for file in self.dossier.files("crime") if file.grade in believed)
        unsolved = (file for file in crimes if not file.confirmed("culprit"))
        for file in sorted(
            unsolved, key=lambda f: (bool(f.beyond_hearsay("culprit")), f.grade != "confirmed")
        ):
            if not self.spare.has("inquest", file.title):
                yield self._ask("unsolved", "inquest", file.title, target=file.title)

    def _gather(self) -> Ideas:
        if not self.spare.has("gather"):
            yield self._ask("more_crimes", "gather")

    # Money and growth

    def _recruit(self) -> Ideas:
        spare, coins = self.spare, self.spare.coins
        recruiters = {member.class_: member for member in reversed(spare.idle)}
        options = [
            (-self._need(wanted), face, member.code, wanted, member)
            for member in recruiters.values()
            for wanted, face in recruitable(spare.table, member.class_, self.view.kind).items()
            if spare.table[wanted].price <= coins
        ]
        if options:
            *_rank, wanted, recruiter = min(options, key=lambda option: option[:4])
            yield _idea("recruit", "recruit", [recruiter], **{"class": wanted})

    def _need(self, class_: Class) -> Fraction:
        """Dice for the price. With no notebook to write in, one who attacks unharmed counts for more."""
        stats = self.spare.table[class_]
        unharmed = "safe" in stats.traits and "support" not in stats.traits and not self.writes
        dice = stats.force * (4 if unharmed else 1) + stats.investigation + stats.sponsors
        alike = sum(member.class_ == class_ for member in self.view.free)
        return Fraction(dice, (stats.price + 1) * (alike + 1))

    def _sponsors(self) -> Ideas:
        if self.view.settings.sponsor_income:
            yield _idea("sponsors", "find_sponsors", self.spare.ablest("sponsors", self.spare.idle))

    def _neutralise(self) -> Ideas:
        group = self.spare.ablest("force", self.spare.empty_handed)
        for _do, code, grade in from_files(self.view, self.dossier, "faction", "neutralise") if group else ():
            spared = self.dossier.paid_by(code) in self.allies or find(code, self.dossier.neutralised)
            if grade == "confirmed" and not spared and not self.spare.has("neutralise", code):
                yield _idea("known_sponsor", "neutralise", group, code, target=code)

    def _rob(self) -> Ideas:
        """A robbery pays the same however many 10s it has, so a robber goes alone."""
        if self.view.kind != "police" and self.view.settings.loot:
            yield _idea("loot", "rob", self.spare.ablest("robbery", self.spare.empty_handed, enough=1))

    def _guard_carrier(self) -> Ideas:
        spare = self.spare
        for ward in (member for member in self.view.free if member.code in spare.carriers):
            # A dearer guard would leave the first hit to his ward (5.5).
            shields = [
                each for each in spare.empty_handed if spare.stats(each).price <= spare.stats(ward).price
            ]
            if not spare.has("guard", ward.code):
                yield _idea("carrier", "guard", spare.least_missed(shields), ward.code, target=ward.code)

    def _enemy_sponsors(self) -> Ideas:
        for rival in self.view.rivals:
            known = self.dossier.file("faction", rival).about("no_more_sponsors")
            if not (known or rival in self.allies or self.spare.has("find_enemy_sponsors", rival)):
                yield self._ask("enemy_sponsors", "find_enemy_sponsors", faction=rival)
