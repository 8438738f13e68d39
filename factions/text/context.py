"""What clauses do to one another: a condition, a question, or words that were not understood."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from factions.text.corrections import changes_of_mind
from factions.text.doubts import about
from factions.text.drafts import Draft, codes_of
from factions.text.parsed import Parse
from factions.text.pronouns import carry_aim, carry_subject
from factions.text.senses import AIMS, has_verb
from factions.text.tokens import STOPS


def drafts_of(parses: Sequence[Parse]) -> list[Draft]:
    for place, (before, parsed) in enumerate(pairwise(parses), 1):
        carry_subject(before, parsed)
        carry_aim(parses[max(0, place - 3) : place], parsed)
    drafts = [_draft(parsed) for parsed in parses]
    _loose_ends(drafts)
    for sentence in _sentences(drafts):
        _conditions(sentence)
        _questions(sentence)
        _alternatives(sentence)
    _despite_apart(drafts)
    _wards_first(drafts)
    for earlier, draft in pairwise(each for each in drafts if each.acts):
        # "These two rob as well, but separately" makes a second group, and does not split it.
        if "join" in draft.marks and draft.parse.do == earlier.parse.do and "each" not in earlier.marks:
            draft.marks.discard("each")
    changes_of_mind(drafts)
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
    only_a_verb = parsed.do in AIMS and not mentions and len(clause.cues) < 2
    if "hedge" in clause.marks and (parsed.sense or clause.things) and mentions:
        return Draft(parsed, doubt=about("undecided", None))
    if (only_a_verb and not clause.cues & {"notebook", "release"}) or not (parsed.sense or parsed.doubt):
        return Draft(parsed, "talk")
    return Draft(parsed, doubt=parsed.doubt)


def _loose_ends(drafts: Sequence[Draft]) -> None:
    """An order that runs on into words that were not understood may have lost a part."""
    for before, after in pairwise(drafts):
        if before.live and _list_goes_on(before, after):
            before.flag("tangled")
        cut_off = after.live and after.parse.doers and _ends_in_people(before)
        unbroken = (
            before.tokens[-1].kind not in ("comma", "link", "close", *STOPS)
            and after.tokens[0].kind != "open"
        )
        if cut_off or (
            unbroken and ((before.live and _is_loose(after)) or (after.live and _is_loose(before)))
        ):
            before.flag("tangled")
            after.flag("tangled")


def _list_goes_on(before: Draft, after: Draft) -> bool:
    excepts = after.doubt and not after.acts and "except" in after.marks
    return bool(excepts or (before.parse.clause.lines and _is_only_people(after)))


def _is_only_people(draft: Draft) -> bool:
    return bool(
        draft.doubt
        and draft.parse.people
        and not (draft.parse.cues or draft.parse.clause.unknown or draft.marks)
    )


def _ends_in_people(draft: Draft) -> bool:
    """Whether it has no order, and its people may be the first of the next one's."""
    last = [each.kind for each in draft.tokens[-2:]]
    listing = draft.doubt and not draft.parse.sense and last == ["who", "comma"]
    return last[-1] not in STOPS and bool(listing or _is_only_people(draft))


def _is_loose(draft: Draft) -> bool:
    if draft.aside == "talk":
        return bool(draft.parse.clause.cues)
    return bool(
        draft.doubt and (not draft.acts or draft.doubt.why == "no_target" or draft.tokens[0].kind == "cue")
    )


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
    elif sentence[0].tokens[0].is_("mark", "ask"):
        # "Should they pay, Doc writes", or a question without its mark.
        for draft in (each for each in sentence if each.acts):
            draft.flag("undecided")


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
    busy = codes_of(
        [token for draft in drafts if draft.acts and draft.parse.do != "guard" for token in draft.parse.doers]
    )
    for parsed in (draft.parse for draft in drafts if draft.live and draft.parse.do == "guard"):
        runs = parsed.clause.runs
        unmarked = len(runs) == 2 and all(run.after_verb and not (run.led_by or run.oblique) for run in runs)
        if unmarked and parsed.aim and len(parsed.doers) == 1 and codes_of(parsed.doers) & busy:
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
