"""What a clause says: which order, by whom and at what. Its cost tells `cutting` how unlikely that is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from factions.text.clauses import Clause, Run, clause_of
from factions.text.doubts import Doubt, Why, about
from factions.text.names import Names
from factions.text.nearby import is_class
from factions.text.senses import AIMS, OF_A_NOTEBOOK, Sense, has_verb, sense_of
from factions.text.tokens import Token

_COSTS: dict[Why, float] = {"no_people": 6, "no_target": 6, "tangled": 8, "no_action": 5, "one_target": 4}
#: Marks that mean nothing away from an order.
_QUALIFIERS = {"despite", "each", "pairs", "standing"}
#: Orders that only a notebook's carrier can give, so that he need not be named.
BY_THE_CARRIER = ("write", "hide", "destroy", "discard")


@dataclass(eq=False)
class Parse:
    clause: Clause
    cues: frozenset[str]
    sense: Sense | None = None
    doers: list[Token] = field(default_factory=list)
    #: The lists that the doers are from.
    doing: list[Run] = field(default_factory=list)
    excepted: list[Token] = field(default_factory=list)
    #: What the order is aimed at: a thing, a stranger, one of the faction's people or a class.
    aim: Token | None = None
    notebook: Token | None = None
    doubt: Doubt | None = None
    cost: float = 0

    @property
    def do(self) -> str:
        return self.sense.do if self.sense else ""

    @property
    def negated(self) -> bool:
        return "not" in self.clause.marks or self.do == "idle"

    @property
    def refers(self) -> bool:
        """Whether a pronoun may stand for its aim."""
        return "@it" in self.cues or bool("he" in self.clause.marks and self.doers)

    @cached_property
    def people(self) -> list[Token]:
        """All who are mentioned. "All" is mostly some other word, unless nobody else is."""
        everybody = [token for run in self.clause.runs for token in run.people]
        return [token for token in everybody if token.meaning != "all"] or everybody

    def flag(self, why: Why, token: Token | None = None) -> None:
        self.cost += _COSTS.get(why, 3)
        self.doubt = self.doubt or about(why, token)


def parse(tokens: Sequence[Token], names: Names, before: Parse | None) -> Parse:
    """`before` is the last clause that had an order, whose verb this one may leave out."""
    clause = clause_of(tokens)
    parsed = Parse(
        clause, _cues(clause, names), cost=clause.strain + 1.5 * clause.unknown * bool(clause.stops)
    )
    if before and _leaves_out_verb(parsed, before):
        parsed.cues |= {cue for cue in before.cues if cue[0] != "@" and cue != "captives"}
        parsed.cues |= {"@class"} if before.do == "recruit" else set()
        parsed.cost += 2
    parsed.sense = sense_of(parsed.cues)
    if parsed.negated:
        parsed.cost += (
            1 + 6 * (clause.commas + clause.stops) + 8 * (len(clause.runs) > 1 + (parsed.do in AIMS))
        )
        parsed.cost += 14 * (has_verb(parsed.cues) and not parsed.sense) + 6 * (
            parsed.do == "" and len(clause.runs) > 1
        )
        parsed.cost += 4 * (clause.cues == {"spare"} and not clause.runs)
    elif parsed.sense:
        _fill(parsed, names)
    else:
        _no_order(parsed)
    return parsed


def _cues(clause: Clause, names: Names) -> frozenset[str]:
    cues = {f"@{role}" for token in clause.things for each in token.named for role in each.roles}
    if "@captive" in cues:
        cues.discard("@suspect")
    if "him" in clause.marks:
        cues.add("@it")
    if len(clause.runs) > 1 and is_class(clause.runs[-1].people[0]) and not clause.commas:
        cues.add("@class")
    said = {each.text for token in clause.things for each in token.named}
    books = [book for book in names.view.notebooks if book.id in said] or names.view.notebooks
    if books and not any(book.carrier for book in books):
        cues.add("@hidden")
    return frozenset(cues | clause.cues)


def _leaves_out_verb(parsed: Parse, before: Parse) -> bool:
    """As the second half of "Doc guards Razor, and Brick Lefty" does."""
    clause = parsed.clause
    if (
        has_verb(clause.cues)
        or clause.unknown
        or clause.stops
        or clause.commas
        or not clause.runs
        or before.negated
    ):
        return False
    if before.do not in AIMS:
        return not (clause.cues or clause.things) and "each" in clause.marks
    aimed = clause.things or (len(clause.runs) == 2 and before.do in ("guard", "recruit"))
    return bool(aimed) and clause.cues <= before.cues and before.do != "pass"


def _no_order(parsed: Parse) -> None:
    clause = parsed.clause
    named = [token for token in parsed.people if not token.weak and token.meaning != "all"]
    verbs = sum(has_verb({cue}) for cue in clause.cues)
    if verbs > 1:
        parsed.flag("tangled")
        parsed.cost += 4 * verbs
    elif (
        named
        or (clause.marks & _QUALIFIERS and not parsed.people)
        or clause.cues & {"notebook", "use"}
        or (clause.things and clause.cues)
    ):
        parsed.flag("no_action")
    elif "hedge" in clause.marks and not clause.unknown:
        parsed.cost += 5
    parsed.cost += 2.5 * len(clause.things) + 5 * max(0, len(clause.runs) - 1) + 2 * len(clause.cues)
    parsed.cost += 2 * (clause.stops + clause.commas) * bool(named or clause.cues) + bool(clause.counts)


def _fill(parsed: Parse, names: Names) -> None:
    clause, do = parsed.clause, parsed.do
    parsed.excepted = [token for run in clause.runs if run.led_by == "except" for token in run.people]
    runs = [run for run in clause.runs if run.led_by != "except"]
    runs = [run for run in runs if run.people[0].meaning != "all" or len(run.people) > 1] or runs[:1]
    held = {each for token in clause.things for each in token.named if "captive" in each.roles}
    if do == "guard" and len(clause.things) == len(held) == len(names.view.captives) > 1:
        parsed.cues |= {"captives"}
    else:
        _take_things(parsed)
    wards = "captives" in parsed.cues and do in ("guard", "execute")
    if do in AIMS and not parsed.aim and not (wards and not clause.strangers):
        runs = _take_aim(parsed, runs, names)
    elif do == "find_sponsors" and clause.strangers:
        parsed.flag("stranger", clause.strangers[0])
    parsed.doing = runs
    _take_doers(parsed)
    if do in AIMS and not (parsed.aim or wards or "same" in clause.marks):
        parsed.flag("no_target")
        parsed.cost -= 3.5 * parsed.refers
    if wards and parsed.aim and not any("captive" in each.roles for each in parsed.aim.named):
        parsed.flag("tangled")
    parsed.cost += 5 * bool("he" in clause.marks and clause.stops and parsed.doers)
    if not parsed.doers and do not in ("pass", "defence", "receiver"):
        if do in BY_THE_CARRIER or "he" in clause.marks:
            parsed.cost += 2.5
        else:
            parsed.flag("no_people")
    if parsed.sense and parsed.sense.implied:
        parsed.cost += 1
        if clause.unknown or (any(token.meaning == "all" for token in parsed.doers) and clause.commas):
            parsed.flag("no_action")
    if not (parsed.doers or clause.strangers or any(not token.weak for token in clause.things)):
        # A verb alone is more likely talk than half of each of two orders.
        parsed.cost = min(parsed.cost, clause.strain + (5 if clause.unknown else 7))


def _take_things(parsed: Parse) -> None:
    for token in parsed.clause.things:
        roles = {role for each in token.named for role in each.roles}
        repeated = parsed.aim and set(parsed.aim.named) & set(token.named)
        if "notebook" in roles and not parsed.notebook and parsed.do in (*OF_A_NOTEBOOK, "rob", "write"):
            parsed.notebook = token
        elif not parsed.aim and roles.intersection(AIMS.get(parsed.do, ())):
            parsed.aim = token
        elif (
            repeated
            or ("faction" in roles and parsed.do in ("attack", "neutralise", "execute"))
            or (parsed.do == "write" and roles & {"suspect", "captive"} and "@name" in parsed.cues)
        ):
            parsed.cost += 1
        elif token.weak:
            parsed.cost += 3
        else:
            parsed.flag("one_target" if parsed.aim else "wrong_target", token)
            parsed.cost += 2 * (not parsed.aim)


def _take_aim(parsed: Parse, runs: list[Run], names: Names) -> list[Run]:
    """Find the aim among the people or the strangers, and give the lists that are left."""
    do, strangers = parsed.do, parsed.clause.strangers
    if do == "recruit":
        aimed = _recruited(runs)
    elif do in ("pass", "receiver"):
        aimed = _recipient(runs, names)
    elif len(runs) > 1 and "member" in AIMS[do] and not (strangers and do != "guard"):
        aimed = _ward(runs)
        parsed.cost += 0 if do == "guard" else 7
    else:
        object_alone = runs and runs[0].at_verb and (runs[0].oblique or "he" in parsed.clause.marks)
        aimed = runs[0] if do == "guard" and object_alone and not strangers else None
    if aimed:
        parsed.aim = aimed.people[0]
        if len(aimed.people) > 1:
            parsed.flag("one_target", aimed.people[1])
    elif strangers and do != "recruit":
        parsed.aim = strangers[-1]
        parsed.cost += 2
    return [run for run in runs if run is not aimed]


def _recruited(runs: list[Run]) -> Run | None:
    classes = [run for run in runs if is_class(run.people[0])]
    if len(runs) < 2:
        return next((run for run in classes if run.at_verb), None)
    return max(classes, key=lambda run: (run.at_verb, run.oblique, runs.index(run)), default=None)


def _recipient(runs: list[Run], names: Names) -> Run | None:
    carriers = {notebook.carrier for notebook in names.view.notebooks}

    def likelihood(run: Run) -> tuple[bool, ...]:
        carries = all(each.text in carriers for each in run.people[0].named) and not is_class(run.people[0])
        return not carries, run.led_by == "to", run.oblique, run.after_verb

    # One who is named alone, first and as a subject, gives it.
    candidates = [run for run in runs if run.led_by != "from" and any(likelihood(run))]
    return max(reversed(candidates), key=likelihood, default=None)


def _ward(runs: list[Run]) -> Run:
    def likelihood(run: Run) -> tuple[bool, ...]:
        led = run.led_by in ("agent", "with")
        return not led, run.led_by == "to", run.oblique, len(run.people) == 1, run.at_verb

    return max(reversed(runs), key=likelihood)


def _take_doers(parsed: Parse) -> None:
    runs = parsed.doing
    joins = "join" in parsed.clause.marks or ("use" in parsed.cues and parsed.do == "rob")
    for run in runs:
        known = {each for token in parsed.doers for each in token.named}
        new = [token for token in run.people if not known.intersection(token.named)]
        recruited = parsed.do == "recruit" and any(map(is_class, new))
        if parsed.doers and new and (recruited or not (joins or run.led_by == "with")):
            parsed.flag("tangled")
        elif parsed.doers:
            parsed.cost += 0.5 if new else 1.5
        parsed.doers += (token for token in new if token.meaning != "all" or len(run.people) == 1)
    parsed.cost += 0.7 * (bool(runs) and runs[0].oblique)
    for token in parsed.doers:
        if token.weak and token.named:
            parsed.flag("unknown_person", token)
