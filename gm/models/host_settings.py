"""Marking the columns of `Game` that a GM sets, in any kind of game."""

from typing import Any, Literal, TypeVar

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django_stubs_ext import StrOrPromise

from gm.contract.limits import MAX_TURN_HOURS

#: Where the settings page shows it: under the game's name, above the weekdays, or below them.
Section = Literal["game", "length", "deadlines"]
Column = TypeVar("Column", bound="models.Field[Any, Any]")

#: Each setting's column, in the order of their declaration, with its section.
HOST_SETTINGS: "list[tuple[models.Field[Any, Any], Section]]" = []


def setting(column: Column, section: Section) -> Column:
    HOST_SETTINGS.append((column, section))
    return column


def hours(label: StrOrPromise, hint: StrOrPromise) -> "models.PositiveIntegerField[int | None, int | None]":
    bounds = [MinValueValidator(1), MaxValueValidator(MAX_TURN_HOURS)]
    return models.PositiveIntegerField(label, help_text=hint, null=True, blank=True, validators=bounds)


def setting_names() -> list[str]:
    return [column.name for column, _section in HOST_SETTINGS]


def bounds(column: "models.Field[Any, Any]") -> tuple[int, int]:
    """The least and the most that a number may be."""
    least = [each.limit_value for each in column.validators if isinstance(each, MinValueValidator)]
    most = [each.limit_value for each in column.validators if isinstance(each, MaxValueValidator)]
    return max(least), min(most)
