"""A player's own labels, notes and hearsay. They are his alone, and no part of the world or of a turn."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _

from factions.advice.dossier import Told
from factions.models import Hearsay, Note
from gm.limits import MAX_KEPT
from gm.matching import fold
from gm.models import Seat
from gm.services.locking import Conflict, locked


def texts(seat: Seat, kind: Note.Kind) -> dict[str, str]:
    """By folded subject."""
    rows = Note.objects.filter(seat=seat, kind=kind).order_by("pk")
    return dict(rows.values_list("subject", "text"))


def write(seat: Seat, kind: Note.Kind, by_subject: Mapping[str, str]) -> None:
    """An empty text removes the note."""
    folded = {fold(subject): text for subject, text in by_subject.items()}
    with locked(seat.game_id):
        Note.objects.filter(seat=seat, kind=kind, subject__in=folded).delete()
        Note.objects.bulk_create(
            Note(seat=seat, kind=kind, subject=subject, text=text) for subject, text in folded.items() if text
        )
        _check_room(Note.objects.filter(seat=seat).count())


def hearsay(seat: Seat) -> list[Told]:
    rows = Hearsay.objects.filter(seat=seat).order_by("pk")
    return [Told(row.turn, row.source, row.what, row.about, row.value, "hearsay") for row in rows]


def hear(seat: Seat, claims: Iterable[tuple[str, str, str]], source: str) -> None:
    """Each claim is a topic, what it is about and its value."""
    with locked(seat.game_id) as game:
        for what, about, value in claims:
            when = {"turn": game.turns_published}
            Hearsay.objects.get_or_create(when, seat=seat, what=what, about=about, value=value, source=source)
        _check_room(Hearsay.objects.filter(seat=seat).count())


def forget(seat: Seat, claim: str) -> None:
    """Remove the hearsay behind the claim with this `claim_key`."""
    rows = Hearsay.objects.filter(seat=seat)
    rows.filter(
        pk__in=[row.pk for row in rows if claim_key(row.what, row.about, row.value) == claim]
    ).delete()


def claim_key(what: str, about: str, value: str) -> str:
    # Folded text has no spaces.
    return f"{what} {fold(about)} {fold(value)}".strip()


def _check_room(kept: int) -> None:
    if kept > MAX_KEPT:
        raise Conflict("full", _("You can keep at most %(most)s of these. Remove some.") % {"most": MAX_KEPT})
