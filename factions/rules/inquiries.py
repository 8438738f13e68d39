"""Inquiries into one victim, character or faction (9.2 to 9.7)."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from typing import ClassVar, Literal, NamedTuple

from dice import Faces, Key
from factions.rules.checking import Check
from factions.rules.order import Act, Aimed, Order
from factions.rules.refusals import Why
from factions.rules.shapes import Typed
from factions.rules.view import Member, View
from factions.rules.world import Lead, Topic
from gm.contract.matching import find, fold, key_fold


class Reading(NamedTuple):
    truth: bool
    confirmed: bool
    lie: bool


def read(faces: Faces) -> Reading:
    """What a roll tells (9.2): 10s and 1s cancel one for one, and the other faces decide."""
    tens = faces.count(10) - faces.count(1)
    return Reading(truth=tens > 0 or 9 in faces, confirmed=tens > 0, lie=tens < 0)


class Inquiry(Aimed):
    """A question about a code, whose answers may be lies."""

    skill = "investigation"
    may_stand = True
    what: ClassVar[Topic]

    @abstractmethod
    def truths(self, act: Act) -> Sequence[str]:
        """The true answers; the whole pool is rolled for each."""

    @abstractmethod
    def new_lie(self, act: Act, key: Key, truth: str) -> str | None:
        """A false answer, if there can be one."""

    def fulfilled(self, view: View, removed: Collection[str]) -> Why | None:
        # A crime may have more culprits, so one who was confirmed in an earlier turn ends no inquest.
        since = view.turn if self.what == "culprit" else 0
        answered = (lead.about for lead in view.confirmed(self.what) if lead.turn >= since)
        return Why.ANSWERED if find(self.target, answered) else None

    def carry_out(self, act: Act) -> None:
        # A question with no true answer is rolled once all the same (9.6).
        leads = {lead.value: lead for truth in self.truths(act) or [""] for lead in self._ask(act, truth)}
        for value in act.play.dice.shuffled((*act.key, "answers"), leads):
            act.play.give(leads[value])
        if not leads:
            act.tell("nothing_learned")

    def _ask(self, act: Act, truth: str) -> Iterator[Lead]:
        culprit = truth if self.what == "culprit" else ""
        reading = read(act.roll("investigation", against=culprit))
        # The code stays as it was typed: mending its spelling would show that somebody has it.
        asked = (act.faction, act.world.turn, self.do, self.what, self.target)
        if truth and reading.truth:
            yield Lead(*asked, truth, reading.confirmed)
        if reading.lie and (lie := self._lie(act, truth, culprit)):
            yield Lead(*asked, lie, reading.confirmed, lie=True, instead_of=culprit)

    def _lie(self, act: Act, truth: str, culprit: str) -> str | None:
        """The lie that this faction has had to this question before, or else a new one (9.6)."""
        question = (act.faction, self.what, fold(self.target), culprit)
        for lead in act.world.leads:
            if not (lead.lie and lead.faction == act.faction):
                continue
            if (lead.faction, lead.what, fold(lead.about), lead.instead_of) == question:
                return lead.value
        return self.new_lie(act, ("lie", act.faction, self.what, key_fold(self.target), culprit), truth)


class Inquest(Inquiry):
    rule = "9.3"
    what = "culprit"

    do: Literal["inquest"] = "inquest"

    def truths(self, act: Act) -> Sequence[str]:
        crimes = act.world.crimes_against(self.target)
        return crimes[-1].culprits if crimes else ()

    def new_lie(self, act: Act, key: Key, truth: str) -> str:
        return act.play.invent.code(key)


class FindName(Inquiry):
    rule = "9.4"
    what = "name"

    do: Literal["find_name"] = "find_name"

    def truths(self, act: Act) -> Sequence[str]:
        character = act.play.character(self.target)
        return [character.name] if character else []

    def new_lie(self, act: Act, key: Key, truth: str) -> str:
        return act.play.invent.name(key)


class FindFaction(Inquiry):
    rule = "9.5"
    what = "faction"

    do: Literal["find_faction"] = "find_faction"

    def truths(self, act: Act) -> Sequence[str]:
        character = act.play.character(self.target)
        return [character.faction] if character else []

    def new_lie(self, act: Act, key: Key, truth: str) -> str | None:
        others = act.world.factions.keys() - {truth, act.faction}
        return act.play.dice.pick(key, others) if others else None


class FindEnemySponsors(Order):
    rule = "9.7"
    skill = "investigation"
    may_stand = True

    do: Literal["find_enemy_sponsors"] = "find_enemy_sponsors"
    faction: Typed

    @property
    def subject(self) -> str:
        return self.faction

    def check(self, check: Check, group: Sequence[Member]) -> None:
        check.rival(self.faction, "faction")

    def fulfilled(self, view: View, removed: Collection[str]) -> Why | None:
        # The rival may have found new sponsors since an earlier turn.
        exhausted = (lead.about for lead in view.confirmed("no_more_sponsors") if lead.turn == view.turn)
        return Why.ALL_SPONSORS_KNOWN if find(self.faction, exhausted) else None

    def carry_out(self, act: Act) -> None:
        play, world = act.play, act.world
        rival = find(self.faction, world.factions) or self.faction
        bonus = world.settings.captive_sponsors * play.held(act.faction, rival)
        tens = act.roll("investigation", bonus).count(10)
        if not tens:
            act.tell("nothing_learned")
            return
        known = {lead.value for lead in world.leads if lead.faction == act.faction and lead.what == "sponsor"}
        unknown = set(world.sponsors_of(rival)) - known
        for code in play.dice.shuffled((*act.key, "sponsors"), unknown)[:tens]:
            play.confirm(act.faction, self.do, "sponsor", rival, code)
        if tens > len(unknown):
            play.confirm(act.faction, self.do, "no_more_sponsors", rival)
