"""Every role, what has been sent in this phase, and the whole log (B11)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from gm.games.permissions import refereed_game
from gm.models import Draft, Game, Submission, Turn
from gm.registry import kind_of
from mafia import store
from mafia.web.gm.truth import rows
from mafia.web.player.thread import when
from mafia.web.reloading import until_published
from mafia.wording.events import Line, Narrator
from mafia.wording.terms import word_time


@dataclass(frozen=True)
class Entry:
    """A published turn."""

    turn: Turn
    lines: list[Line]
    #: The submissions that were played, oldest first, with their senders. Bare confirmations are left out.
    sent: Sequence[tuple[str, Submission]]


def overview(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    if not game.turns_published:
        return redirect(game)
    state, turn = store.load(game), Turn.current(game)
    narrator, sent = Narrator.of(state), turn.latest_submissions()
    waiting = [] if game.over else turn.rulings.exclude(reason="")
    context = {
        "game": game,
        "turn": turn,
        "narrator": narrator,
        "rows": rows(state),
        "sent": [] if game.over else [(narrator.who(seat), sent.get(seat)) for seat in turn.phase.actors],
        "waiting": [kind_of(game).wording.ruling(ruling.content) for ruling in waiting],
        "log": _log(game, narrator),
    }
    return until_published(render(request, "gm/mafia/overview.html", context), turn, request.path)


def _log(game: Game, narrator: Narrator) -> list[tuple[str, list[Entry]]]:
    """The published turns by day and night, the latest first."""
    revisions = defaultdict(list)
    for each in Submission.objects.filter(turn__game=game, turn__number__gt=0).select_related("seat"):
        revisions[each.turn_id].append(each)
    entries = []
    for draft in Draft.objects.published(game).select_related("turn").only("turn", "log", "inputs"):
        ran = [
            (narrator.who(each.seat.number), each)
            for each in sorted(revisions[draft.turn_id], key=lambda each: each.created_at)
            if each.content and each.revision == draft.inputs["revisions"].get(str(each.seat.number))
        ]
        entries.append(Entry(draft.turn, narrator.lines(draft.log), ran))
    by_time = groupby(entries, lambda entry: when(entry.turn)[0])
    return [(word_time(*time), list(its)) for time, its in by_time][::-1]
