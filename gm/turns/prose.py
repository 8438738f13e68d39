"""The GM's own words in a turn's reports, and the secrets that they would give away."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from gm.games import log
from gm.games.derived import derived
from gm.models import Draft, Game, Report, Turn, User
from gm.registry import kind_of
from gm.turns.locking import Conflict, locked


def save_prose(game: Game, number: int, prose: Mapping[str, str], by: User) -> None:
    """Keep the GM's words for a turn's reports; see `Turn.prose`."""
    written = {audience: text for audience, text in prose.items() if text}
    with locked(game.pk) as game:
        turn = game.turns.get(number=number)
        if written == turn.prose:
            return
        if turn.status == Turn.Status.PUBLISHED:
            raise Conflict("published", _("That turn has already been published."))
        log.record(game, by, "wrote")
        turn.prose = written
        turn.save(update_fields=["prose"])


def report_for(turn: Turn, draft: Draft, seat: int) -> Report:
    """A seat's report as publishing would make it, not yet saved or tied to its seat."""
    prose = {part: turn.prose.get(key, "") for part, key in prose_keys(seat).items()}
    return Report(turn=turn, events=draft.reports[str(seat)], **prose)


def prose_keys(seat: int) -> dict[str, str]:
    """Where `Turn.prose` has each part of a seat's report."""
    return {"news": "all", "note": str(seat), "answer": f"answer-{seat}"}


@dataclass(frozen=True)
class Leak:
    #: The text's key in `Turn.prose`.
    key: str
    secret: str
    #: The titles of the seats that would learn it.
    readers: list[str]


def leaks_in(turn: Turn, draft: Draft) -> list[Leak]:
    """What the GM's saved words would give away."""
    if not turn.prose or turn.published_at:
        return []
    titles = {each["seat"]: each["title"] for each in draft.standings}
    keys = {seat: list(prose_keys(seat).values()) for seat in titles}
    texts = {seat: [turn.prose.get(key, "") for key in its] for seat, its in keys.items()}
    found: dict[tuple[str, str], list[str]] = {}
    named = derived(
        turn.game, ("leaks", draft.pk, texts), lambda: kind_of(turn.game).tools.leaks(draft, texts)
    )
    for seat, by_text in named.items():
        for key, secrets in zip(keys[seat], by_text, strict=True):
            for secret in secrets:
                found.setdefault((key, secret), []).append(titles[seat])
    return [Leak(key, secret, readers) for (key, secret), readers in found.items()]
