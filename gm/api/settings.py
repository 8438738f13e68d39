"""A game's own settings as JSON, checked by the very form that the pages use."""

from collections.abc import Callable, Iterator
from typing import Any

from django.forms import CharField
from django.utils.translation import gettext as _

from gm.api.errors import Invalid, dotted, error, of_form
from gm.api.fields import no_such_key
from gm.contract.rules import Json, Refused
from gm.registry import Kind
from gm.turns.locking import Conflict
from gm.web.forms.rules import JsonField, SettingsForm

Path = tuple[str, ...]


def in_full(kind: Kind, settings: Json) -> Json:
    return kind.rules.settings(kind.rules.opening(settings, "en"))


def changed(kind: Kind, settings: Json, changes: Json, begun: bool) -> Json:
    """The settings with those changes, which may name any part of them."""
    form = filled(
        lambda data: kind.pages.settings_form(data, settings, begun),
        in_full(kind, settings),
        changes,
        "settings",
    )
    after = form.settings()
    # Typed text may have been tidied, which is no refusal.
    typed = {name for name, field in form.fields.items() if isinstance(field, CharField)}
    wanted = {path: value for path, value in _plain(changes, form).items() if path[0] not in typed}
    if not wanted.items() <= _plain(in_full(kind, after), form).items():
        raise Conflict("begun", _("The game has begun, so these settings are fixed."))
    return after


def filled(
    form_of: Callable[[Json | None], SettingsForm], saved: Json, changes: Json, at: str
) -> SettingsForm:
    """The form, found valid with those changes to what is saved. `at` is their place in the request."""
    blank = form_of(None)
    before, wanted = _plain(saved, blank), _plain(changes, blank)
    for path, value in wanted.items():
        if path not in before:
            raise _wrong("unknown_field", at, *path)
        if _sort(value) != _sort(before[path]):
            raise _wrong("invalid", at, *path)
    # A form's field is named for its key, or for its place within a table.
    fields = {"_".join(path[1:] or path): JsonField(path, value) for path, value in (before | wanted).items()}
    for key in (key for key in blank.tables if key in changes):
        try:
            cells = blank.json_fields(key, changes[key])
        except Refused as refused:
            raise _wrong(refused.problems[0].code, at, key, *refused.problems[0].path) from None
        fields |= {name: JsonField((key, *path), value) for name, (path, value) in cells.items()}
    form = form_of({f"rules-{name}": field.value for name, field in fields.items()})
    if not form.is_valid():
        raise of_form(form, lambda name: dotted(at, *(fields[name].path if name in fields else ())))
    return form


def _wrong(code: str, *path: object) -> Invalid:
    message = no_such_key() if code == "unknown_field" else _("This is the wrong kind of value.")
    return Invalid(error(code, dotted(*path), message))


def _plain(settings: Json, form: SettingsForm) -> dict[Path, Any]:
    return dict(_leaves({key: value for key, value in settings.items() if key not in form.tables}))


def _leaves(table: Json, *within: str) -> Iterator[tuple[Path, Any]]:
    for key, value in table.items():
        yield from _leaves(value, *within, key) if isinstance(value, dict) else [((*within, key), value)]


def _sort(value: Any) -> type:
    """A form would take almost anything for a tick. Null is a number that is left empty."""
    return float if value is None or type(value) is int else type(value)
