"""Queries that are turned into SQL once. Django takes longer to build one than the database to answer it."""

from collections.abc import Callable
from copy import copy
from datetime import datetime
from functools import cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet

Row = TypeVar("Row")
#: No row has a larger number, and SQLite would refuse to look for one.
_LARGEST = 2**63 - 1


class _Blank(Expression):
    """Stands for an argument, in the query and then among its parameters."""

    def __init__(self, place: int) -> None:
        super().__init__(Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Prepared(Generic[Row]):
    """Decorates a function that builds a queryset, and only compares fields with its arguments.

    No result is kept. The arguments are not checked: give it numbers, slugs and times, and no free text.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self._build = build

    @cached_property
    def _compiled(self) -> tuple[Any, Any, str, tuple[Any, ...]]:
        rows = self._build(*map(_Blank, range(len(signature(self._build).parameters))))
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        return rows, compiler, *compiler.as_sql()

    def __call__(self, *arguments: int | str | datetime) -> list[Row]:
        if any(isinstance(each, int) and abs(each) > _LARGEST for each in arguments):
            return []
        model_rows, model_compiler, sql, blanks = self._compiled
        connection = connections[DEFAULT_DB_ALIAS]
        adapt = connection.ops.adapt_datetimefield_value
        given = [adapt(each) if isinstance(each, datetime) else each for each in arguments]
        parameters = [given[each.place] if isinstance(each, _Blank) else each for each in blanks]
        # Copies, since threads share the originals. Django runs the query and makes the rows as ever.
        compiler, rows = copy(model_compiler), model_rows._chain()
        compiler.connection, compiler.as_sql = connection, lambda: (sql, parameters)
        rows.query.get_compiler = lambda *args, **kwargs: compiler
        return list(rows)

    def first(self, *arguments: int | str | datetime) -> Row | None:
        return next(iter(self(*arguments)), None)
