"""How a lie reads beside the truth, with what it cost."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from functools import cached_property

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from factions.replay.history import OrderResult
from factions.replay.lies import CRIMES, Lie, character_turns
from factions.replay.story import Story
from factions.rules.world import Character, Sponsor
from factions.wording import icons
from factions.wording.events import word_event
from factions.wording.leads import word_lead
from factions.wording.orders import word_order
from factions.wording.review import word_crime
from factions.wording.story import Beat, Figure, side, who, word_casualties, word_source
from factions.wording.subjects import subject_of
from factions.wording.text import Line, code
from gm.wording.signs import listed
from gm.wording.text import say

#: What an order told its faction, where the words fit any reader.
_ANSWERS = ("nobody_there", "nothing_learned", "neutralising", "lead")


@dataclass(frozen=True)
class WordedOrderResult:
    """An order, with each turn on which it was given and came to the same."""

    faction: str
    do: str
    title: SafeString
    group_size: int
    outcome: tuple[SafeString, ...]
    turns: list[int] = field(default_factory=list, compare=False)


@dataclass
class WordedLie:
    story: Story
    lie: Lie

    @property
    def told(self) -> SafeString:
        return _claim(self.lie.lead.what, self.lie.lead.about, self.lie.lead.value)

    @property
    def suspected(self) -> Figure:
        """Whom the lie pointed at, as its hearer saw him."""
        lead = self.lie.lead
        subject = subject_of({"code": "lead", "data": asdict(lead)})
        return Figure(subject.code, subject.frame, lead.value if lead.what == "faction" else "")

    @property
    def real(self) -> Figure | None:
        """Whom it hid, or whom it was really about."""
        what = self.lie.lead.what
        found = {"culprit": self.lie.culprit, "sponsor": self.lie.named}.get(what, self.lie.subject)
        if found is None:
            return None
        return Figure(found.code, "sponsor" if isinstance(found, Sponsor) else "", found.faction)

    @property
    def source(self) -> str:
        return word_source(self.lie.lead, self.lie.turns)

    @property
    def truth(self) -> list[SafeString]:
        return list(_truth(self.lie))

    @cached_property
    def cost(self) -> str:
        """What the lie cost, in words; empty if it cost nothing."""
        results = self.lie.cost()
        return word_cost(results) if results else ""

    @property
    def spent(self) -> list[WordedOrderResult]:
        return word_order_results(self.story, self.lie.spent)

    @property
    def swayed(self) -> list[WordedOrderResult]:
        return word_order_results(self.story, self.lie.swayed)

    @property
    def offspring(self) -> list["WordedLie"]:
        return [WordedLie(self.story, each) for each in self.lie.family()[1:]]

    @property
    def aftermath(self) -> list[SafeString]:
        return [*self._survival(), *self._correction()]

    def _survival(self) -> Iterator[SafeString]:
        """What became of somebody whose false name was written while he lived."""
        history, lead = self.story.history, self.lie.lead
        written = next((result.turn for result in self.lie.spent if result.do == "write"), None)
        spared = history.character(lead.about, history.records[written]) if written else None
        if written and spared and spared.alive:
            turns = (
                each
                for each in history.records[written:]
                if not _lives(history.bearer(spared.code, each.after))
            )
            if end := next(turns, None):
                yield say(_("%(code)s lived until turn %(turn)s."), code=code(spared.code), turn=end.number)
            else:
                yield say(_("%(code)s lived to the end of the game."), code=code(spared.code))

    def _correction(self) -> Iterator[SafeString]:
        if right := self.lie.correction:
            text = _("%(faction)s had the truth confirmed on turn %(turn)s.")
            yield say(text, faction=side(right.faction), turn=right.turn)


def _lives(somebody: Character | Sponsor | None) -> bool:
    return isinstance(somebody, Character) and somebody.alive


def word_cost(results: list[OrderResult]) -> str:
    orders = ngettext("%(number)s order", "%(number)s orders", len(results)) % {"number": len(results)}
    people = character_turns(results)
    turns = ngettext("%(number)s character-turn", "%(number)s character-turns", people) % {"number": people}
    return listed([orders, turns])


def word_order_results(story: Story, results: list[OrderResult]) -> list[WordedOrderResult]:
    alike: dict[WordedOrderResult, WordedOrderResult] = {}
    for result in results:
        worded = _order_result(story, result)
        alike.setdefault(worded, worded).turns.append(result.turn)
    return list(alike)


def _order_result(story: Story, result: OrderResult) -> WordedOrderResult:
    told = (event for event in result.events if event["to"] == result.faction)
    answers = (
        e for e in told if e["code"] in _ANSWERS or (e["code"], e["data"]) == ("written", {"died": False})
    )
    lines = [
        *(word_event(e["code"], e["data"]) for e in answers),
        *word_casualties(story.casualties_in.get(result, ())),
    ]
    return WordedOrderResult(
        result.faction,
        result.do,
        word_order(result.order, result.place).title,
        result.group_size,
        tuple(line.text for line in lines),
    )


def word_waste(result: OrderResult, lie: Lie) -> Line:
    text = _("%(faction)s spent an order on a lie from turn %(turn)s (%(order)s).")
    title = word_order(result.order, result.place).title
    said = say(text, faction=side(result.faction), turn=lie.lead.turn, order=title)
    return Beat(said, icon=icons.ORDERS[result.do])


def _claim(what: str, about: str, value: str = "") -> SafeString:
    return word_lead(what, about, value, confirmed=False).text


def _truth(lie: Lie) -> Iterator[SafeString]:
    lead = lie.lead
    if lead.what == "culprit":
        yield from _true_culprit(lie)
    elif lead.what == "sponsor":
        yield _really(lead.value, lie.named)
    elif lead.what in CRIMES and not (lie.subject or lie.crime):
        yield say(_("%(code)s never existed, and there was no such crime."), code=code(lead.about))
    elif lead.what in CRIMES:
        if lead.what == "notebook" and lie.crime:
            yield say(_("No notebook was used."))
        if isinstance(lie.subject, Sponsor):
            yield _really(lead.about, lie.subject)
        yield _true_crime(lie)
    else:
        yield from _true_person(lie)


def _true_culprit(lie: Lie) -> Iterator[SafeString]:
    if isinstance(lie.named, Character):
        yield say(_("%(who)s had no part in it."), who=who(lie.named))
    else:
        yield _really(lie.lead.value, lie.named)
    if isinstance(lie.culprit, Character):
        yield say(_("The real culprit was %(who)s."), who=who(lie.culprit))
    else:
        yield _true_crime(lie)


def _true_crime(lie: Lie) -> SafeString:
    if lie.crime:
        return word_crime(asdict(lie.crime)).text
    return say(_("There was no crime against %(code)s."), code=code(lie.lead.about))


def _true_person(lie: Lie) -> Iterator[SafeString]:
    lead, subject = lie.lead, lie.subject
    if isinstance(subject, Character) and lead.what in ("name", "class"):
        yield _claim(lead.what, lead.about, subject.name if lead.what == "name" else subject.class_)
    elif lie.crime and not subject:
        yield say(_("%(code)s was a civilian, of no faction and no known name."), code=code(lead.about))
    else:
        yield _really(lead.about, subject)
    if isinstance(lie.named, Character):
        yield _claim("name", lie.named.code, lie.named.name)


def _really(typed: str, bearer: Character | Sponsor | None) -> SafeString:
    if isinstance(bearer, Sponsor):
        return _claim("sponsor", bearer.faction, typed)
    if bearer:
        return _claim("faction", typed, bearer.faction)
    return say(_("Nobody had the code %(code)s."), code=code(typed))
