"""Reading all of a game's rows in one query, which no publishing can come in the middle of."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from django.db.models import BooleanField, F, Func, JSONField, OuterRef, QuerySet, Subquery, TextField

from factions import models
from factions.rules.classes import Class
from factions.rules.world import Fate, Kind, Mode, Offence, Sort, Topic
from gm.contract.rules import Json
from gm.models import Game

# The fields of these tuples are the columns that are read. Each begins with `id`, by which rows are sorted.


class FactionRow(NamedTuple):
    id: int
    name: str
    seat: int
    kind: Kind
    coins: int
    npc: bool
    out: bool
    defence: Mode
    receiver: str
    kept: list[Json]


class CharacterRow(NamedTuple):
    id: int
    code: str
    name: str
    faction_id: int
    class_key: Class
    fate: Fate | Literal[""]
    former: list[str]


class CaptiveRow(NamedTuple):
    id: int
    character_id: int
    holder_id: int


class SponsorRow(NamedTuple):
    id: int
    code: str
    faction_id: int
    lost: bool
    former: list[str]


class NotebookRow(NamedTuple):
    id: int
    label: str
    carrier_id: int | None
    hidden_by_id: int | None
    hiders: list[str]


class LeadRow(NamedTuple):
    id: int
    faction_id: int
    turn: int
    source: str
    what: Topic
    about: str
    value: str
    confirmed: bool
    lie: bool
    instead_of: str


class CrimeRow(NamedTuple):
    id: int
    turn: int
    offence: Offence
    victim: str
    culprits: list[str]
    loser_id: int | None
    notebook: bool


class ListingRow(NamedTuple):
    id: int
    turn: int
    sort: Sort
    added: list[str]
    struck: list[str]


@dataclass(frozen=True)
class Rows:
    turn: int
    factions: list[FactionRow]
    characters: list[CharacterRow]
    captives: list[CaptiveRow]
    sponsors: list[SponsorRow]
    notebooks: list[NotebookRow]
    leads: list[LeadRow]
    crimes: list[CrimeRow]
    listings: list[ListingRow]


_ROW_TYPES: Mapping[str, Any] = {
    "factions": FactionRow,
    "characters": CharacterRow,
    "captives": CaptiveRow,
    "sponsors": SponsorRow,
    "notebooks": NotebookRow,
    "leads": LeadRow,
    "crimes": CrimeRow,
    "listings": ListingRow,
}


class _AsJson(Func):
    """All the rows, as the text of an array of arrays."""

    template = "json_agg(json_build_array(%(expressions)s))::text"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        typed = self.copy()
        typed.set_source_expressions([_typed(column) for column in self.get_source_expressions()])
        return typed.as_sql(compiler, connection, template="json_group_array(json_array(%(expressions)s))")


def _typed(column: Any) -> Any:
    """SQLite keeps JSON as text, and booleans as numbers."""
    if isinstance(column.output_field, BooleanField):
        return Func(column, template="json(CASE WHEN %(expressions)s THEN 'true' ELSE 'false' END)")
    return Func(column, function="json") if isinstance(column.output_field, JSONField) else column


def _as_json(**parts: QuerySet[Any]) -> dict[str, Subquery]:
    """A subquery for each of these parts of `Rows`. The suffix keeps its name apart from a model's fields."""
    return {
        f"{part}_json": Subquery(rows.values_list(_AsJson(*_ROW_TYPES[part]._fields)))
        for part, rows in parts.items()
    }


def _present(game: OuterRef) -> dict[str, Subquery]:
    return _as_json(
        factions=models.Faction.objects.filter(game=game),
        characters=models.Character.objects.filter(game=game),
        captives=models.Captive.objects.filter(holder__game=game),
        sponsors=models.Sponsor.objects.filter(game=game),
        notebooks=models.Notebook.objects.filter(game=game),
    )


# Built once, since building these takes longer than running them.
_WITHOUT_PAST = Game.objects.values("turns_published", **_present(OuterRef("pk")))
_WHOLE = _WITHOUT_PAST.annotate(
    **_as_json(
        leads=models.Lead.objects.filter(faction__game=OuterRef("pk")),
        crimes=models.Crime.objects.filter(game=OuterRef("pk")),
        listings=models.Listing.objects.filter(game=OuterRef("pk")),
    )
)
_FOR_FACTION = models.Faction.objects.values(
    turns_published=F("game__turns_published"),
    **_present(OuterRef("game")),
    **_as_json(leads=models.Lead.objects.filter(faction=OuterRef("pk"))),
)


def whole(game: Game) -> Rows:
    return _parsed(_WHOLE.get(pk=game.pk))


def for_seat(game: Game, seat: int) -> Rows:
    """The rows without crimes, and with the leads of that seat's faction alone."""
    return _parsed(_FOR_FACTION.get(game=game.pk, seat=seat))


def without_past(game: Game) -> Rows:
    """The rows without crimes or leads, which grow with every turn."""
    return _parsed(_WITHOUT_PAST.get(pk=game.pk))


def _parsed(found: Mapping[str, Any]) -> Rows:
    # PostgreSQL gives NULL for no rows.
    parts = {
        part: list(map(row_type._make, sorted(json.loads(found.get(f"{part}_json") or "[]"))))
        for part, row_type in _ROW_TYPES.items()
    }
    return Rows(found["turns_published"], **parts)
