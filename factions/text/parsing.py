"""Making an order of a stretch of tokens, at a cost for all that it lacks or has twice."""

from collections.abc import Sequence

from factions.text.aims import take_aim, take_things
from factions.text.clauses import Clause, clause_of
from factions.text.names import Names
from factions.text.nearby import is_class
from factions.text.parsed import Parse
from factions.text.senses import AIMS, NO_ACTION, OF_A_CAPTIVE, has_verb, sense_of
from factions.text.tokens import Token

#: Marks that mean nothing away from an order.
_QUALIFIERS = {"except", "despite", "each", "pairs", "standing"}
#: Orders that only a notebook's carrier can give, so that he need not be named.
BY_THE_CARRIER = ("write", "hide", "destroy", "discard")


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
        _negation(parsed)
    elif parsed.sense:
        _fill(parsed, names)
    else:
        _no_order(parsed)
    return parsed


def _cues(clause: Clause, names: Names) -> frozenset[str]:
    known = (each for token in clause.things for each in token.named)
    cues = {f"@{role}" for each in known for role in each.roles & {"notebook"} or each.roles}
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
    return bool(aimed) and clause.cues <= before.cues and before.do not in NO_ACTION


def _negation(parsed: Parse) -> None:
    """A negation makes anything cheap, so it must not swallow the order beside it."""
    clause, lists = parsed.clause, len(parsed.clause.runs)
    parsed.cost += 1 + 6 * (clause.commas + clause.stops) + 8 * (lists > 1 + (parsed.do in AIMS))
    if not parsed.sense:
        parsed.cost += 14 * (sum(has_verb({cue}) for cue in parsed.cues) > 1) + 6 * (lists > 1)
    parsed.cost += 4 * (clause.cues == {"spare"} and not lists)


def _no_order(parsed: Parse) -> None:
    clause = parsed.clause
    named = [token for token in parsed.people if not token.weak and token.meaning != "all"]
    verbs = sum(has_verb({cue}) for cue in clause.cues)
    if verbs > 1:
        parsed.flag("tangled")
        parsed.cost += 4 * verbs
    elif "again" in clause.marks and not clause.cues:
        parsed.flag("as_before")
        parsed.cost -= 0 if named else 2.9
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
    if "except" in clause.marks and not (parsed.excepted or clause.spared):
        parsed.flag("tangled")
    held = {each for token in clause.things for each in token.named if "captive" in each.roles}
    if do == "guard" and len(clause.things) == len(held) == len(names.view.captives) > 1:
        parsed.cues |= {"captives"}
    else:
        take_things(parsed)
    wards = "captives" in parsed.cues and do in ("guard", *OF_A_CAPTIVE)
    if do == "hand_over" and not parsed.party and clause.strangers:
        parsed.party = clause.strangers.pop()
    if do in AIMS and not parsed.aim and not (wards and not clause.strangers):
        runs = take_aim(parsed, runs, names)
    elif do == "find_sponsors" and clause.strangers:
        parsed.flag("stranger", clause.strangers[0])
    parsed.doing = runs
    _take_doers(parsed)
    if do in AIMS and not (parsed.aim or wards or "same" in clause.marks):
        parsed.flag("no_target")
        parsed.cost -= 3.5 * parsed.refers
    if (
        wards
        and do == "guard"
        and parsed.aim
        and not any("captive" in each.roles for each in parsed.aim.named)
    ):
        parsed.flag("tangled")
    parsed.cost += 5 * bool("he" in clause.marks and clause.stops and parsed.doers)
    if not parsed.doers and do not in NO_ACTION:
        if do in BY_THE_CARRIER or "he" in clause.marks:
            parsed.cost += 2.5
        else:
            parsed.flag("no_people")
    if parsed.sense and parsed.sense.implied:
        parsed.cost += 1
        if clause.unknown or (any(token.meaning == "all" for token in parsed.doers) and clause.commas):
            parsed.flag("no_action")
    if not (
        parsed.doers or parsed.party or clause.strangers or any(not token.weak for token in clause.things)
    ):
        # A verb alone is more likely talk than half of each of two orders.
        parsed.cost = min(parsed.cost, clause.strain + (5 if clause.unknown else 7))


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
            parsed.cost += 1.5 if not new else 0.5 if run.after_verb or run.led_by else 3.5
        parsed.doers += (token for token in new if token.meaning != "all" or len(run.people) == 1)
    parsed.cost += 0.7 * (bool(runs) and runs[0].oblique)
    for token in parsed.doers:
        if token.weak and token.named:
            parsed.flag("unknown_person", token)
