"""What the review of a draft shows besides the game's own parts."""

from dataclasses import dataclass

from gm import tokens
from gm.contract import Problem
from gm.models import Draft, Ruling, Turn
from gm.services.publishing import prose_keys


@dataclass(frozen=True)
class Ruled:
    ruling: Ruling
    text: str
    #: Why it is not carried out, if it is not.
    void: str


def rulings(turn: Turn, draft: Draft) -> list[Ruled]:
    kind = turn.game.kind
    void = {int(place): kind.word_problem(Problem(**problem)) for place, problem in draft.void.items()}
    return [
        Ruled(ruling, kind.word_ruling(ruling.content), void.get(place, ""))
        for place, ruling in enumerate(turn.rulings.select_related("author"))
    ]


@dataclass(frozen=True)
class Leak:
    #: The text's key in `Turn.prose`.
    key: str
    secret: str
    #: The titles of the seats that would learn it.
    readers: list[str]


def leaks(turn: Turn, draft: Draft) -> list[Leak]:
    """What the GM's saved words would give away."""
    if not turn.prose or turn.published_at:
        return []
    titles = {each["seat"]: each["title"] for each in draft.standings}
    keys = {seat: list(prose_keys(seat).values()) for seat in titles}
    texts = {seat: [turn.prose.get(key, "") for key in its] for seat, its in keys.items()}
    found: dict[tuple[str, str], list[str]] = {}
    for seat, by_text in turn.game.kind.leaks(draft, texts).items():
        for key, secrets in zip(keys[seat], by_text, strict=True):
            for secret in secrets:
                found.setdefault((key, secret), []).append(titles[seat])
    return [Leak(key, secret, readers) for (key, secret), readers in found.items()]


def warning_of(found: list[Leak]) -> str:
    """A page that has shown these sends it back, so that no leak is published unseen."""
    return tokens.digest(repr(found))[:16] if found else ""
