from collections.abc import Iterator, Mapping
from dataclasses import asdict
from io import BytesIO
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from factions.class_table import LIMITS, class_table_in, write_class_table
from factions.limits import MAX_TURN
from factions.rules.classes import AUTHORS as CLASSES
from factions.rules.classes import SKILLS
from factions.rules.game import DeathNote
from factions.rules.world import Settings, World, completed
from factions.wording import terms
from gm.contract.rules import Json
from gm.files.reading import BadFile
from gm.web.forms.rules import SettingsForm, Uploads
from gm.wording.files import word_bad_file
from gm.wording.signs import arrow, listed, semicolon

_COLUMNS: dict[str, object] = {"price": _("price"), **{skill: terms.SKILLS[skill] for skill in SKILLS}}
_NAMES: dict[str, object] = {
    "class": _("class"),
    **_COLUMNS,
}


def default_settings() -> Json:
    """In full, so that a game keeps its own class table when the default one changes."""
    return DeathNote().settings(World())


def _worded(fault: BadFile) -> str:
    keys = str(fault.parts.get("terms", "class")).split(", ")
    return word_bad_file(fault, terms=listed(_NAMES.get(key, key) for key in keys))


class DeathNoteSettings(SettingsForm):
    informers = forms.BooleanField(
        label=_("Informers"),
        help_text=_(
            "A character who commits no crime can hardly be found, so without informers most games never "
            "end. With them, every few turns each faction learns the code of one character of another."
        ),
        required=False,
    )
    informers_from = forms.IntegerField(label=_("First informer on turn"), min_value=1, max_value=MAX_TURN)
    informers_every = forms.IntegerField(label=_("Turns between informers"), min_value=1, max_value=MAX_TURN)
    turn_limit = forms.IntegerField(
        label=_("Turn limit"),
        help_text=_("After this turn the game ends in a draw. Leave it empty for no limit."),
        min_value=1,
        max_value=MAX_TURN,
        required=False,
    )
    deals = forms.BooleanField(
        label=_("Deals"),
        help_text=_("Factions may give each other coins, and release captives or hand them over."),
        required=False,
    )

    def __init__(
        self, data: Mapping[str, Any] | None, settings: Json, begun: bool, files: Uploads | None = None
    ) -> None:
        super().__init__(data, settings, begun, files)
        self.current = current = completed(settings) or default_settings()
        self.table = current["classes"]
        self.initial = {name: current[name] for name in self.declared_fields}
        self.columns = _COLUMNS.values()
        for class_ in CLASSES:
            for column, title in _COLUMNS.items():
                self.fields[f"{class_}_{column}"] = self._cell(
                    class_, column, f"{terms.class_name(class_)}: {title}"
                )
        # Not stripped: empty cells and rows at the start decide which column and row the others are in.
        self.fields["pasted"] = forms.CharField(
            label=_("Paste the cells, with their header"),
            widget=forms.Textarea({"rows": 4, "wrap": "off", "spellcheck": "false"}),
            strip=False,
            required=False,
        )
        self.fields["file"] = forms.FileField(
            label=_("Or choose a CSV or xlsx file"), allow_empty_file=True, required=False
        )
        #: The table that was pasted or uploaded, once it has been read.
        self.read: Json | None = None

    def full_clean(self) -> None:
        """A table that is brought goes into the cells first, and is then checked as if it had been typed."""
        fault = self._read_brought() if self.is_bound else None
        super().full_clean()
        if fault:
            self.add_error(*fault)

    def _read_brought(self) -> tuple[str, str] | None:
        """The field at fault and the cause, if the table cannot be read."""
        pasted, file = self["pasted"].data or "", self["file"].data
        if file and pasted.strip():
            return "file", gettext("There is both a pasted table and a file. Leave only one of them.")
        if file or pasted.strip():
            try:
                table = class_table_in(file or BytesIO(pasted.encode())).table
            except BadFile as fault:
                return "file" if file else "pasted", _worded(fault)
            self.read = {class_: asdict(stats) for class_, stats in table.items()}
            self._fill(self.read)
        elif "preview" in self.data:
            return "pasted", gettext("Paste a table or choose a file first.")
        return None

    def _fill(self, table: Json) -> None:
        """Put a class table into the cells. The paste box is emptied, or it would undo later edits."""
        cells = {f"{class_}_{column}": table[class_][column] for class_ in CLASSES for column in _COLUMNS}
        filled = {self.add_prefix(name): value for name, value in (cells | {"pasted": ""}).items()}
        self.data = {name: self.data[name] for name in self.data} | filled

    def _cell(self, class_: str, column: str, label: str) -> forms.IntegerField:
        low, high = LIMITS[column]
        attrs = {"aria-label": label, "readonly": self.begun}
        return forms.IntegerField(
            label=label,
            min_value=low,
            max_value=high,
            initial=self.table[class_][column],
            widget=forms.NumberInput(attrs),
        )

    def rows(self) -> Iterator[tuple[object, list[forms.BoundField]]]:
        for class_ in CLASSES:
            yield terms.class_name(class_), [self[f"{class_}_{column}"] for column in _COLUMNS]

    def table_errors(self) -> list[str]:
        return [
            f"{cell.label}. {error}"
            for _name, cells in self.rows()
            for cell in cells
            for error in cell.errors
        ]

    def clean(self) -> None:
        if self.errors:
            return
        table = self.settings()["classes"]
        if self.begun and table != self.table:
            # The cells are read-only by now, so the GM could not put them back himself.
            self._fill(self.table)
            self.read = None
            fixed = gettext("A roster has been bought, so the class table is now fixed.")
            refused = gettext("Nothing was saved. These changes cannot be made: %(changes)s.")
            raise forms.ValidationError([fixed, refused % {"changes": self._changes(table)}])
        if min(row["price"] for row in table.values()) > Settings().start_coins:
            message = gettext("A faction starts with %(coins)s. At least one class must cost no more.")
            raise forms.ValidationError(message % {"coins": terms.coins(Settings().start_coins)})

    def settings(self) -> Json:
        data = self.cleaned_data
        table = {
            class_: self.table[class_] | {column: data[f"{class_}_{column}"] for column in _COLUMNS}
            for class_ in CLASSES
        }
        return self.current | {name: data[name] for name in self.declared_fields} | {"classes": table}

    def what_was_read(self) -> str:
        if not self.read:
            return ""
        if changes := self._changes(self.read):
            return gettext("The class table was read. What differs: %(changes)s.") % {"changes": changes}
        return gettext("The class table was read. It is the same as before.")

    def _changes(self, table: Json) -> str:
        def of(class_: str) -> str:
            old, new = self.table[class_], table[class_]
            changed = (column for column in _COLUMNS if old[column] != new[column])
            return listed(arrow(f"{_COLUMNS[each]} {old[each]}", new[each], "\xa0") for each in changed)

        return semicolon().join(
            f"{terms.class_name(class_)}: {of(class_)}" for class_ in CLASSES if of(class_)
        )

    def as_file(self) -> tuple[str, bytes]:
        rows = ([terms.class_name(each), *(self.table[each][name] for name in _COLUMNS)] for each in CLASSES)
        return "classes.csv", write_class_table([list(_NAMES.values()), *rows])
