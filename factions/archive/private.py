"""A player's labels, notes and hearsay, as an export holds them."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from factions import models
from factions.advice.statements import Statement
from factions.advice.tips import TOPICS
from factions.limits import MAX_KEPT
from gm.archive import schema
from gm.archive.schema import Count, Many, Part
from gm.contract.matching import fold
from gm.contract.rules import Json
from gm.models import Seat

#: What an index of PostgreSQL's holds, in bytes. Folding can make a subject much longer than it was typed.
_LONGEST_SUBJECT = 2600


def _indexable(subject: str) -> str:
    if len(fold(subject).encode()) > _LONGEST_SUBJECT:
        raise ValueError(f"it is longer than {_LONGEST_SUBJECT} bytes")
    return subject


def _topic(what: str) -> str:
    if what not in TOPICS:
        raise ValueError(f"it must be one of {', '.join(TOPICS)}")
    return what


class Note(Part):
    kind: Literal["label", "note"]
    subject: Annotated[str, AfterValidator(_indexable)]
    text: str


class Hearsay(Part):
    turn: Count
    source: str
    what: Annotated[str, AfterValidator(_topic)]
    about: str
    value: str
    #: Left out when false, as in files written without it.
    received: bool = Field(default=False, exclude_if=lambda received: not received)

    @property
    def statement(self) -> Statement:
        return Statement(self.turn, self.source, self.what, self.about, self.value, "hearsay", self.received)


class Private(Part):
    notes: Annotated[Many[Note], Field(max_length=MAX_KEPT)]
    hearsay: Annotated[Many[Hearsay], Field(max_length=2 * MAX_KEPT)]

    @classmethod
    def of(cls, seat: schema.Seat) -> "Private":
        return cls(notes=[], hearsay=[]) if seat.private is None else cls.model_validate(seat.private)


def dump(seat: Seat) -> Json:
    rows = models.Note.objects.filter(seat=seat).order_by("pk")
    notes = [{"kind": row.kind, "subject": row.title or row.subject, "text": row.text} for row in rows]
    hearsay = models.Hearsay.objects.filter(seat=seat).order_by("pk").values(*Hearsay.model_fields)
    return {"notes": notes, "hearsay": [Hearsay.model_construct(**row).model_dump() for row in hearsay]}


def restore(seat: Seat, data: Json) -> None:
    private = Private.model_validate(data)
    # Subjects that were apart when the file was written may match today.
    rows: dict[tuple[str, str], models.Note] = {}
    for note in private.notes:
        subject, title = fold(note.subject), note.subject if note.kind == "note" else ""
        if row := rows.get((note.kind, subject)):
            row.text += (" / " if note.kind == "label" else "\n\n") + note.text
        else:
            row = models.Note(seat=seat, kind=note.kind, subject=subject, title=title, text=note.text)
            rows[note.kind, subject] = row
    models.Note.objects.bulk_create(rows.values())
    models.Hearsay.objects.bulk_create(models.Hearsay(seat=seat, **dict(each)) for each in private.hearsay)
