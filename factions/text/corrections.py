"""A player who changes his mind in mid-message."""

from collections.abc import Sequence

from factions.text.drafts import Draft, codes_of


def changes_of_mind(drafts: Sequence[Draft]) -> None:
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
        named = codes_of(subjects if draft.aside == "negated" else draft.parse.doers)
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
    if len(codes_of(draft.parse.doers) & named) == len(draft.parse.doers):
        draft.aside = "replaced"
    else:
        draft.flag("corrected")
