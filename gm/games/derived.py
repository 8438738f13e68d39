"""What is worked out from a game's published turns, kept so that it is worked out once."""

from collections.abc import Callable
from typing import TypeVar, cast

from django.core.cache import caches
from django.utils.translation import get_language

from gm.accounts import link_tokens
from gm.models import Game

Value = TypeVar("Value")


def edition_key(game: Game) -> str:
    """Publishing, taking back and new settings each draw a new edition, and an old one never returns."""
    return f"{game.pk}:{game.edition}:{get_language()}"


def derived(game: Game, key: tuple[object, ...], compute: Callable[[], Value]) -> Value:
    """`key` names the value, its reader's seat, and whatever else it depends on but the published game."""
    return remembered((edition_key(game), key), compute)


def remembered(key: tuple[object, ...], compute: Callable[[], Value]) -> Value:
    """`key` holds all that the value depends on, but the language."""
    name = link_tokens.digest(repr((get_language(), key)))
    return cast(Value, caches["derived"].get_or_set(name, compute))
