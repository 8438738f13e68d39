"""What the review of a draft shows besides the game's own parts."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.contract.rules import Problem
from gm.models import Draft, Ruling, Submission, Turn
from gm.registry import kind_of
from gm.turns import opening
from gm.turns.prose import Leak


@dataclass(frozen=True)
class Ruled:
    ruling: Ruling
    text: str
    #: Why it is not carried out, if it is not.
    void: str


def rulings(turn: Turn, draft: Draft) -> list[Ruled]:
    kind = kind_of(turn.game)
    void = {int(place): kind.wording.problem(Problem(**problem)) for place, problem in draft.void.items()}
    return [
        Ruled(ruling, kind.wording.ruling(ruling.content), void.get(place, ""))
        for place, ruling in enumerate(turn.rulings.select_related("author"))
    ]


def cautions(turn: Turn, draft: Draft) -> list[str]:
    """The rulings and the orders that were accepted once, and that publishing the draft would leave void."""
    if turn.published_at:
        return []
    void = [f"{each.text} {each.void}" for each in rulings(turn, draft) if each.void] if draft.void else []
    return [*void, *kind_of(turn.game).tools.void_orders(draft), *_left_out(turn, draft)]


def _left_out(turn: Turn, draft: Draft) -> Iterator[str]:
    """What a correction has made illegal, in this turn and in the one that waits behind it."""
    if not turn.taken_back:
        return
    titles, kind = {each["seat"]: each["title"] for each in draft.standings}, kind_of(turn.game)
    for seat, saved in sorted(turn.latest_submissions().items()):
        if saved.source == Submission.Source.PRUNED and _size(saved.content) < _size(saved.origin().content):
            text = _("%(title)s: part of what was sent for this turn is no longer legal, and was left out.")
            yield text % {"title": titles[seat]}
    if waiting := opening.waiting_after(draft):
        state = kind.rules.after(kind.storage.load(turn.game), draft.snapshot)
        for seat, saved in sorted(waiting.latest_submissions().items()):
            sent = saved.origin()
            by_hand = seat in titles and sent.source not in (Submission.Source.BOT, Submission.Source.DROPPED)
            if by_hand and _size(kind.rules.salvage(state, seat, sent.content)) < _size(sent.content):
                text = _("%(title)s: part of what was sent for the next turn will no longer be legal.")
                yield text % {"title": titles[seat]}


def _size(content: object) -> int:
    """A submission's number of values, which a new code leaves as it was."""
    if isinstance(content, dict):
        return _size(list(content.values()))
    return sum(map(_size, content)) if isinstance(content, list) else 1


def warning_of(leaks: list[Leak], cautions: list[str]) -> str:
    """A page that has shown these sends it back, so that none is published unseen."""
    return link_tokens.digest(repr([leaks, cautions]))[:16] if leaks or cautions else ""
