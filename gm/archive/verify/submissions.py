"""What the seats sent for a turn: the salts that count, and the orders that changed."""

from collections import defaultdict
from collections.abc import Iterator

from gm.archive import schema
from gm.archive.errors import fault, require
from gm.archive.verify.comparing import require_same
from gm.archive.verify.findings import Change, Salt

_NOT_HIS_OWN = ("gm", "pruned", "dropped")


def salts(game: schema.Game, turn: schema.Turn) -> list[Salt]:
    """Raises Refused unless they are those that the submissions had at the first closing."""
    if turn.salts is None:
        require(not turn.drafts, "mismatch", "salts", other="drafts")
        return []
    found = {seat: salt for seat, sent in _revisions(turn).items() if (salt := _at_closing(game, turn, sent))}
    found |= {salt.seat: salt for salt in _of_emptied_seats(game, turn)}
    require_same("salt", turn.salts, {str(seat): salt.value for seat, salt in found.items()}, "salts")
    for place, sent in enumerate(turn.submissions):
        counted = turn.salts.get(str(sent.seat), "")
        if sent.salt and _is_late(turn, sent):
            require_same("salt", counted, sent.salt, "submissions", place, "salt")
    return [found[seat] for seat in sorted(found)]


def _at_closing(game: schema.Game, turn: schema.Turn, revisions: list[schema.Submission]) -> Salt | None:
    early = [each for each in revisions if not _is_late(turn, each)]
    if not (early and (value := early[-1].salt)):
        return None
    number = early[-1].seat
    # A bot that stands in keeps the seat's salt, which an import may have drawn anew.
    brought = [each for each in early if each.salt and each.source != "bot"]
    if not brought or game.seat_numbered[number].npc:
        raise fault("bots_salt", "salts", str(number), recorded=value)
    return Salt(number, value, next((each for each in brought if each.salt == value), brought[-1]).source)


def _of_emptied_seats(game: schema.Game, turn: schema.Turn) -> Iterator[Salt]:
    """A founding is deleted when its player leaves a set-up that was reopened. His salt still counts."""
    if turn.number or not any((act.turn, act.code) == (0, "reopened") for act in game.log):
        return
    stayed = {each.seat for each in turn.submissions if not _is_late(turn, each)}
    yield from (Salt(int(s), value, None) for s, value in (turn.salts or {}).items() if int(s) not in stayed)


def changes(turn: schema.Turn) -> Iterator[Change]:
    for revisions in _revisions(turn).values():
        was = None
        for sent in revisions:
            late = _is_late(turn, sent)
            if sent.content != was and (late or sent.source in _NOT_HIS_OWN):
                yield Change(sent, was, late)
            was = sent.content


def _is_late(turn: schema.Turn, sent: schema.Submission) -> bool:
    """Whether it came after closing, by its time or by the first draft: a time is easily forged."""
    if turn.drafts and sent.revision > turn.drafts[0].inputs["revisions"].get(str(sent.seat), 0):
        return True
    return turn.closed_at is not None and sent.created_at > turn.closed_at


def _revisions(turn: schema.Turn) -> dict[int, list[schema.Submission]]:
    by_seat = defaultdict(list)
    for sent in sorted(turn.submissions, key=lambda each: (each.seat, each.revision)):
        by_seat[sent.seat].append(sent)
        expected = len(by_seat[sent.seat])
        require(sent.revision == expected, "lost_revision", "submissions", seat=sent.seat, revision=expected)
    return by_seat
