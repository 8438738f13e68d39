"""Reading all of a game's rows in one query, which no publishing can come in the middle of."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import BooleanField, Func, JSONField, Model, OuterRef, QuerySet, Subquery, TextField

from factions import models
from gm.models import Game
from gm.prepared import Prepared


class Tables(NamedTuple):
    """A row is its id and the fields that are named below. Rows come in the order of their ids."""

    turn: int
    factions: Sequence[Any]
    characters: Sequence[Any]
    captives: Sequence[Any]
    sponsors: Sequence[Any]
    notebooks: Sequence[Any]
    leads: Sequence[Any] = ()
    crimes: Sequence[Any] = ()


class _AsJson(Func):
    """All the rows, as the text of an array of arrays."""

    template = "json_agg(json_build_array(%(expressions)s))::text"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        typed = self.copy()
        typed.set_source_expressions([_typed(column) for column in self.get_source_expressions()])
        return typed.as_sql(compiler, connection, template="json_group_array(json_array(%(expressions)s))")


def _typed(column: Any) -> Any:
    """SQLite keeps JSON as text, and truth as a number."""
    if isinstance(column.output_field, BooleanField):
        return Func(column, template="json(CASE WHEN %(expressions)s THEN 'true' ELSE 'false' END)")
    return Func(column, function="json") if isinstance(column.output_field, JSONField) else column


def _table(model: type[Model], fields: str, game: str = "game", **only: Any) -> Subquery:
    rows = model._default_manager.filter(**{game: OuterRef("pk")}, **only)
    return Subquery(rows.values_list(_AsJson("pk", *fields.split())))


def _present() -> list[Subquery]:
    return [
        _table(models.Faction, "name seat kind coins npc out defence receiver posts"),
        _table(models.Character, "code name faction class_key fate former"),
        _table(models.Captive, "character holder", "holder__game"),
        _table(models.Sponsor, "code faction lost former"),
        _table(models.Notebook, "label carrier hidden_by hiders"),
    ]


def _leads(**only: Any) -> Subquery:
    fields = "faction turn source what about value confirmed lie instead_of"
    return _table(models.Lead, fields, "faction__game", **only)


def _of(game: int, *tables: Subquery) -> QuerySet[Game, Any]:
    return Game.objects.filter(pk=game).values_list("turns_published", *_present(), *tables)


@Prepared
def _whole(game: int) -> QuerySet[Game, Any]:
    return _of(game, _leads(), _table(models.Crime, "turn offence victim culprits loser notebook"))


@Prepared
def _for_seat(game: int, seat: int) -> QuerySet[Game, Any]:
    return _of(game, _leads(faction__seat=seat))


@Prepared
def _without_past(game: int) -> QuerySet[Game, Any]:
    return _of(game)


def whole(game: Game) -> Tables:
    return _parsed(*_whole(game.pk)[0])


def for_seat(game: Game, seat: int) -> Tables:
    """With no crimes, and with the leads of that seat alone."""
    return _parsed(*_for_seat(game.pk, seat)[0])


def without_past(game: Game) -> Tables:
    """With no crimes or leads, which grow with every turn."""
    return _parsed(*_without_past(game.pk)[0])


def _parsed(turn: int, *texts: str | None) -> Tables:
    return Tables(turn, *(sorted(json.loads(text)) if text else () for text in texts))
