"""What clauses do to one another: a condition, a question, a change of mind, a subject that is left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from factions.rules.world import Mode
from factions.text.doubts import Aside, Doubt, Why, about
from factions.text.parsing import Parse
from factions.text.senses import AIMS, has_verb, sense_of
from factions.text.tokens import STOPS, Token
from gm.contract.rules import Json


@dataclass(eq=False)
class Draft:
    """A clause on its way to being orders. It has an aside, a doubt or neither."""

    parse: Parse
    aside: Aside | None = None
    doubt: Doubt | None = None
    group: list[str] = field(default_factory=list)
    orders: list[Json] = field(default_factory=list)
    #: The standing defence mode or receiver that it sets.
    settings: dict[str, Mode | str] = field(default_factory=dict)

    @property
    def live(self) -> bool:
        return not (self.aside or self.doubt)

    @property
    def marks(self) -> set[str]:
        return self.parse.clause.marks

    @property
    def tokens(self) -> Sequence[Token]:
        return self.parse.clause.tokens

    @property
    def acts(self) -> bool:
        """Whether it has the shape of an order, sure or not."""
        return bool(self.parse.sense and (self.parse.doers or self.parse.aim)) and not self.aside

    def flag(self, why: Why) -> None:
        self.aside, self.doubt = None, about(why, None)


def drafts_of(parses: Sequence[Parse]) -> list[Draft]:
    for place, (before, parsed) in enumerate(pairwise(parses), 1):
        _carry_subject(before, parsed)
        _carry_aim(parses[max(0, place - 3) : place], parsed)
    drafts = [_draft(parsed) for parsed in parses]
    _loose_ends(drafts)
    for sentence in _sentences(drafts):
        _conditions(sentence)
        _questions(sentence)
        _alternatives(sentence)
    _despite_apart(drafts)
    _wards_first(drafts)
    _changes_of_mind(drafts)
    return drafts


def _draft(parsed: Parse) -> Draft:
    clause = parsed.clause
    if parsed.negated and clause.unknown and parsed.people and not has_verb(clause.cues):
        return Draft(parsed, doubt=about("no_action", None))
    if parsed.negated:
        return Draft(parsed, "negated" if clause.cues or clause.runs else "talk")
    mentions = [
        each
        for each in (*parsed.people, *clause.things, *clause.strangers)
        if each.meaning not in ("all", "kind")
    ]
    only_a_verb = parsed.do in AIMS and not mentions and (clause.unknown or len(clause.cues) < 2)
    if (only_a_verb and "notebook" not in clause.cues) or not (parsed.sense or parsed.doubt):
        return Draft(parsed, "talk")
    if parsed.sense and "hedge" in clause.marks:
        return Draft(parsed, doubt=about("undecided", None))
    return Draft(parsed, doubt=parsed.doubt)


def _carry_subject(before: Parse, parsed: Parse) -> None:
    """The subject of "…to Doc, who hides it", and of "does not rob but recruits"."""
    runs, last = before.clause.runs, before.clause.tokens[-1]
    if not parsed.sense or parsed.do == "pass" or any(run.led_by != "with" for run in parsed.doing):
        return
    pronoun = "he" in parsed.clause.marks
    if before.do == "pass" and (pronoun or last.is_("link", "and")):
        gives = "pass" in before.cues and not pronoun
        subject = before.doers if gives else [before.aim] if before.aim and before.aim.kind == "who" else []
    elif pronoun:
        subject = before.excepted or (
            before.people if len(runs) == 1 and (before.negated or not before.sense) else []
        )
    else:
        said = before.negated and last.kind not in STOPS and runs and not runs[0].after_verb
        subject = runs[0].people if said else []
    parsed.doers = [*subject, *parsed.doers]
    if parsed.doers and parsed.doubt and parsed.doubt.why == "no_people":
        parsed.doubt = None


def _carry_aim(earlier: Sequence[Parse], parsed: Parse) -> None:
    """Whom "him" stands for, if the last clause that names anybody leaves no choice."""
    before = next((each for each in reversed(earlier) if each.clause.things or each.people), None)
    if not (before and parsed.refers and parsed.doubt and parsed.doubt.why == "no_target"):
        return
    roles = AIMS[parsed.do]
    meant = [
        token for token in before.clause.things if any(each.roles.intersection(roles) for each in token.named)
    ]
    if parsed.do == "guard":
        meant = [token for token in meant if before.do != "inquest"] + before.people
    if len(meant) == 1:
        parsed.aim, parsed.doubt = meant[0], None
        if parsed.do == "attack" and all("captive" in each.roles for each in meant[0].named):
            parsed.sense = sense_of(parsed.cues | {"@captive"}) or parsed.sense


def _loose_ends(drafts: Sequence[Draft]) -> None:
    """An order that runs without a break into words that were not understood may have lost a part."""
    for before, after in pairwise(drafts):
        joined = (
            before.tokens[-1].kind not in ("comma", "link", "close", *STOPS)
            and after.tokens[0].kind != "open"
        )
        listed_on = before.parse.clause.lines and after.doubt and after.parse.people and not after.parse.cues
        if before.live and listed_on and not after.parse.clause.unknown:
            before.flag("tangled")
        only_people = (
            before.doubt and before.parse.people and not (before.parse.cues or before.parse.clause.unknown)
        )
        cut_off = (
            before.doubt
            and not before.parse.sense
            and [each.kind for each in before.tokens[-2:]] == ["who", "comma"]
        )
        if (
            after.live
            and after.parse.doers
            and before.tokens[-1].kind not in STOPS
            and (only_people or cut_off)
        ):
            before.flag("tangled")
            after.flag("tangled")
        for order, other in ((before, after), (after, before)):
            loose = other.parse.clause.cues if other.aside == "talk" else other.doubt and not other.acts
            if joined and order.live and loose:
                order.flag("tangled")
                other.flag("tangled")


def _sentences(drafts: Sequence[Draft]) -> Iterator[list[Draft]]:
    sentence: list[Draft] = []
    for draft in drafts:
        sentence.append(draft)
        if draft.tokens[-1].kind in STOPS or draft is drafts[-1]:
            yield sentence
            sentence = []


def _conditions(sentence: list[Draft]) -> None:
    """A condition in mid-sentence may govern the order before it or the one after, so both are flagged."""
    for place, draft in enumerate(sentence):
        if "if" not in draft.marks or (draft.doubt and draft.doubt.why == "condition"):
            continue
        at = next(place for place, token in enumerate(draft.tokens) if token.is_("mark", "if"))
        lead_in = [*(sentence[place - 1].tokens[-1:] if place else ()), *draft.tokens[:at]]
        opens = not lead_in or lead_in[-1].is_("comma", "word") or lead_in[-1].is_("link", "and")
        trails = draft.acts and any(token.kind == "cue" for token in draft.tokens[:at])
        earlier = [] if opens or trails else [each for each in sentence[:place] if each.acts][-1:]
        later = [each for each in sentence[place + 1 :] if each.acts]
        if lead_in and not opens:
            later = [] if draft.acts and not draft.doubt else later[:1]
        if earlier or later or draft.aside != "talk" or draft.parse.people:
            for each in (*earlier, draft, *later):
                each.flag("condition")


def _questions(sentence: list[Draft]) -> None:
    if any(token.kind == "question" for token in sentence[-1].tokens):
        first = next((place for place, draft in enumerate(sentence) if draft.marks & {"ask", "hedge"}), 0)
        for draft in sentence[first:]:
            draft.flag("question")
    for draft in sentence:
        if draft.live and "ask" in draft.marks and draft.tokens[0].is_("mark", "ask"):
            draft.flag("question")


def _alternatives(sentence: list[Draft]) -> None:
    for place, draft in enumerate(sentence):
        words = [token for token in draft.tokens if token.kind not in ("comma", "filler", *STOPS)]
        sides = [draft] if "or" in draft.marks else []
        if words and words[0].is_("mark", "or"):
            sides += sentence[max(0, place - 1) : place]
        if words and words[-1].is_("mark", "or"):
            sides += sentence[place + 1 : place + 2]
        # In "Doc robs and recruits" the first order is no surer than the second.
        shares = draft.doubt and draft.doubt.why == "no_people" and draft.parse.aim
        if (
            shares
            and place
            and sentence[place - 1].tokens[-1].is_("link", "and")
            and sentence[place - 1].live
        ):
            sentence[place - 1].flag("tangled")
        if any(each.acts for each in sides):
            for each in sides:
                each.flag("undecided")


def _wards_first(drafts: Sequence[Draft]) -> None:
    """ "Guard | Doc | Brick" does not say who guards whom, but one who has another order is the ward."""
    busy = _named(
        [token for draft in drafts if draft.acts and draft.parse.do != "guard" for token in draft.parse.doers]
    )
    for parsed in (draft.parse for draft in drafts if draft.live and draft.parse.do == "guard"):
        runs = parsed.clause.runs
        unmarked = len(runs) == 2 and all(run.after_verb and not (run.led_by or run.oblique) for run in runs)
        if unmarked and parsed.aim and len(parsed.doers) == 1 and _named(parsed.doers) & busy:
            parsed.aim, parsed.doers = parsed.doers[0], [parsed.aim]


def _despite_apart(drafts: Sequence[Draft]) -> None:
    """A "despite losses" by itself is about the last order, and "all despite losses" about every group."""
    last = None
    for draft in drafts:
        if draft.acts:
            last = draft
        elif "despite" in draft.marks and not (draft.parse.cues or draft.parse.negated):
            meanings = {token.meaning for token in draft.parse.people}
            for each in drafts if meanings == {"all"} else [last] if last and not meanings else []:
                each.marks.add("despite_if_many" if meanings else "despite")
                draft.aside, draft.doubt = "correction", None


def _changes_of_mind(drafts: Sequence[Draft]) -> None:
    """After "no, wait", a new order for the same people replaces theirs. Anything vaguer is flagged."""
    given: dict[str, Draft] = {}
    last: Draft | None = None
    undone: Draft | None = None
    for draft in drafts:
        said = [each.kind if each.kind != "mark" else each.meaning for each in draft.tokens]
        undo = said.index("undo") if "undo" in said else len(said)
        undoes_itself = draft.acts and "cue" in said[:undo] and "undo" in said
        if "undo" in said and not undoes_itself:
            undone = undone or last
        subjects = [each for each in draft.parse.people[:1] if not each.oblique]
        named = _named(subjects if draft.aside == "negated" else draft.parse.doers)
        if undone and _takes_new_aim(undone, draft):
            undone = None
        earlier = {given[code] for code in named if code in given and given[code].live}
        if draft.aside == "negated":
            earlier = {each for each in earlier if draft.parse.do == each.parse.do or undone}
        for each in earlier:
            if undone or draft.aside == "negated" or "rather" in draft.marks or _restates(draft, each):
                _replace(each, named)
        if undone and (draft.acts or earlier):
            if not earlier and undone.live:
                undone.flag("corrected")
            undone = None
        if draft.acts:
            given |= dict.fromkeys(named, draft)
            last = draft
        if undoes_itself:
            undone = draft
            if {"cue", "thing", "who"}.intersection(said[undo:]):
                draft.flag("corrected")
    if undone and undone.live:
        undone.flag("corrected")


def _takes_new_aim(undone: Draft, draft: Draft) -> bool:
    """As in "no, wait, not Magpie but Deacon"."""
    aim, said = undone.parse.aim, draft.parse.clause
    others = [token for token in said.things if aim and token.named != aim.named]
    if (
        not aim
        or len(others) != 1
        or said.cues
        or said.runs
        or ("not" in said.marks and len(said.things) < 2)
    ):
        return False
    if alike := all(each.roles & old.roles for each in others[0].named for old in aim.named):
        undone.parse.aim, draft.aside = others[0], "correction"
    return alike


def _restates(later: Draft, earlier: Draft) -> bool:
    aims = [each.parse.aim.named if each.parse.aim else () for each in (later, earlier)]
    return (
        later.live
        and later.parse.do == earlier.parse.do
        and aims[0] == aims[1]
        and earlier.marks <= later.marks
    )


def _replace(draft: Draft, named: set[str]) -> None:
    if len(_named(draft.parse.doers) & named) == len(draft.parse.doers):
        draft.aside = "replaced"
    else:
        draft.flag("corrected")


def _named(people: Sequence[Token]) -> set[str]:
    return {token.named[0].text for token in people if len(token.named) == 1}
