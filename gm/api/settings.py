"""A game's own settings as JSON, checked by the very form that the pages use."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from gm.api.errors import Invalid, dotted, error, of_form
from gm.api.fields import no_such_key
from gm.contract.rules import Json
from gm.registry import Kind
from gm.turns.locking import Conflict

Path = tuple[str, ...]


def in_full(kind: Kind, settings: Json) -> Json:
    return kind.rules.settings(kind.rules.opening(settings, "en"))


def changed(kind: Kind, settings: Json, changes: Json, begun: bool) -> Json:
    """The settings with those changes, which may name any part of them."""
    before, wanted = dict(_leaves(in_full(kind, settings))), dict(_leaves(changes))
    for path, value in wanted.items():
        if path not in before:
            raise Invalid(error("unknown_field", dotted("settings", *path), no_such_key()))
        if _sort(value) != _sort(before[path]):
            raise Invalid(error("invalid", dotted("settings", *path), _("This is the wrong kind of value.")))
    # A form's field is named for its key, or for its place within a table.
    fields = {"_".join(path[1:] or path): path for path in before}
    data = {f"rules-{name}": (before | wanted)[path] for name, path in fields.items()}
    form = kind.pages.settings_form(data, settings, begun)
    if not form.is_valid():
        raise of_form(form, lambda name: dotted("settings", *fields.get(name, ())))
    after = form.settings()
    if not wanted.items() <= dict(_leaves(in_full(kind, after))).items():
        raise Conflict("begun", _("The game has begun, so these settings are fixed."))
    return after


def _leaves(table: Json, *within: str) -> Iterator[tuple[Path, Any]]:
    for key, value in table.items():
        yield from _leaves(value, *within, key) if isinstance(value, dict) else [((*within, key), value)]


def _sort(value: Any) -> type:
    """A form would take almost anything for a tick. Null is a number that is left empty."""
    return float if value is None or type(value) is int else type(value)
