"""A player's own labels, notes and hearsay. They are no part of the world or of a turn."""

from collections.abc import Iterable, Mapping

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from factions.advice.statements import Statement
from factions.advice.tips import Tip
from factions.limits import MAX_KEPT
from factions.models import Hearsay, Note
from gm.contract.matching import fold
from gm.models import Seat
from gm.turns.locking import Conflict, locked


def texts(seat: Seat, kind: Note.Kind) -> dict[str, str]:
    """A seat's labels or notes, by folded subject."""
    rows = Note.objects.filter(seat=seat, kind=kind).order_by("pk")
    return dict(rows.values_list("subject", "text"))


def titled(seat: Seat) -> dict[str, str]:
    """A seat's notes, by their subjects as the player spelled them."""
    rows = Note.objects.filter(seat=seat, kind=Note.Kind.NOTE).order_by("pk")
    return {title or subject: text for title, subject, text in rows.values_list("title", "subject", "text")}


def write(seat: Seat, kind: Note.Kind, by_subject: Mapping[str, str]) -> None:
    """Save labels or notes. An empty text removes one."""
    folded = {fold(title): (title, text) for title, text in by_subject.items()}
    with locked(seat.game_id):
        Note.objects.filter(seat=seat, kind=kind, subject__in=folded).delete()
        Note.objects.bulk_create(
            Note(
                seat=seat,
                kind=kind,
                subject=subject,
                title=title if subject and kind == Note.Kind.NOTE else "",
                text=text,
            )
            for subject, (title, text) in folded.items()
            if text
        )
        _check_quota(Note.objects.filter(seat=seat).count())


def _heard(seat: Seat, received_only: bool) -> QuerySet[Hearsay]:
    rows = Hearsay.objects.filter(seat=seat).order_by("pk")
    return rows.filter(received=True) if received_only else rows


def hearsay(seat: Seat, received_only: bool = False) -> list[Statement]:
    rows = _heard(seat, received_only)
    return [
        Statement(row.turn, row.source, row.what, row.about, row.value, "hearsay", row.received)
        for row in rows
    ]


def hear(seat: Seat, claims: Iterable[tuple[str, str, str]], source: str) -> None:
    """Save hearsay. Each claim is a topic, what it is about and its value."""
    with locked(seat.game_id) as game:
        own = Hearsay.objects.filter(seat=seat, received=False)
        for what, about, value in claims:
            when = {"turn": game.turns_published}
            own.get_or_create(when, seat=seat, what=what, about=about, value=value, source=source)
        _check_quota(own.count())


def receive(seat: Seat, tip: Tip, sender: str, turn: int) -> None:
    """File what another faction has sent, under the game's lock.

    A refusal would tell the sender of this dossier, so a full one drops the oldest of whoever sent most.
    """
    rows = _heard(seat, received_only=True)
    rows.get_or_create(seat=seat, received=True, source=sender, turn=turn, **tip._asdict())
    if rows.count() > MAX_KEPT:
        loudest = rows.values("source").annotate(sent=Count("pk")).order_by("-sent", "source")[0]["source"]
        rows.filter(source=loudest)[0].delete()


def forget(seat: Seat, claim: str, received_only: bool = False) -> None:
    """Remove the hearsay behind the claim with this `claim_key`."""
    rows = [row for row in _heard(seat, received_only) if claim_key(row.what, row.about, row.value) == claim]
    # This may be the last place where the subject of an untitled note is spelled out.
    for title in filter(None, (text for row in rows[:1] for text in (row.about, row.value))):
        Note.objects.filter(seat=seat, kind=Note.Kind.NOTE, subject=fold(title), title="").update(title=title)
    Hearsay.objects.filter(pk__in=[row.pk for row in rows]).delete()


def claim_key(what: str, about: str, value: str) -> str:
    # Folded text has no spaces.
    return f"{what} {fold(about)} {fold(value)}".strip()


def _check_quota(kept: int) -> None:
    if kept > MAX_KEPT:
        raise Conflict("full", _("You can keep at most %(most)s of these. Remove some.") % {"most": MAX_KEPT})
