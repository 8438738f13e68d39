"""The part of a form that holds a GM's own rules (13): the numbers and the class table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from factions.class_table import LIMITS, Brought, class_table_in, write_class_table
from factions.class_words import class_named
from factions.limits import MAX_CLASSES, NUMBERS
from factions.rules.amendments import listed_classes
from factions.rules.classes import ClassTable
from factions.rules.world import Settings
from factions.web.fields import class_field
from factions.web.gm.class_grid import table_in_rows
from factions.web.gm.class_json import row_fields
from factions.web.gm.class_rows import BLANK, ClassRow, fields_of, values_of
from factions.web.gm.trial import TrialForm
from factions.wording import amendments, classes, terms
from gm.contract.rules import Json
from gm.files.reading import BadFile
from gm.models import User
from gm.web.forms.rules import JsonField, SettingsForm
from gm.wording.signs import listed, semicolon

#: The stems of the rows that add a class. The last may be the blank one under a full table.
_NEW = [f"new{place}" for place in range(MAX_CLASSES + 1)]


class OwnRulesForm(SettingsForm):
    """Whatever of these fields is not sent stays as it is saved."""

    tables = ("classes",)

    def add_own_rules(self, saved: Settings) -> None:
        self.saved, self.table = saved, listed_classes(saved.classes)
        #: The rules as the form has them, once it is found valid.
        self.own = saved
        #: The table that was pasted or uploaded, once it has been read.
        self.read: Brought | None = None
        self.data = self._sent = _copy(self.data)
        self._add_numbers()
        self._add_sources()
        self._fault = self._read_brought() if self.is_bound else None
        self.rows = [self._row(class_field(each), each) for each in self.table]
        self.rows += (self._row(stem, None) for stem in _NEW if self._was_sent(f"{stem}_name"))
        spare = next((stem for stem in _NEW if not self._was_sent(f"{stem}_name")), None)
        if spare and not any(row.is_blank for row in self.rows):
            self.rows.append(self._row(spare, None))
        self._offer_squad_classes()
        self.trial = TrialForm(self.data)

    def _was_sent(self, name: str) -> bool:
        return self.add_prefix(name) in self.data

    def _put(self, values: Json, stem: str = "") -> None:
        for name, value in values.items():
            sent = (
                value if isinstance(value, list) else [] if value is None or value is False else [str(value)]
            )
            self._sent.setlist(self.add_prefix(f"{stem}_{name}" if stem else name), sent)

    def _add_numbers(self) -> None:
        for key, (low, high) in NUMBERS.items():
            self.fields[key] = forms.IntegerField(
                label=amendments.NUMBERS[key], min_value=low, max_value=high
            )
        self.fields["squad_class"] = forms.CharField(
            label=amendments.SQUAD_CLASS, widget=forms.Select, required=False
        )
        saved = {key: getattr(self.saved, key) for key in (*NUMBERS, "squad_class")}
        self.initial.update(saved)
        self._put({key: value for key, value in saved.items() if not self._was_sent(key)})

    def _add_sources(self) -> None:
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

    def _row(self, stem: str, class_: str | None) -> ClassRow:
        values = values_of(class_, self.table[class_]) if class_ else BLANK
        self.initial.update({f"{stem}_{column}": value for column, value in values.items()})
        if not self._was_sent(f"{stem}_name"):
            self._put(values, stem)
        title = self.data.get(self.add_prefix(f"{stem}_name")) or _("new class")
        self.fields.update(
            {f"{stem}_{column}": field for column, field in fields_of(title, not class_).items()}
        )
        return ClassRow(self, stem, class_)

    def _offer_squad_classes(self) -> None:
        rows = (row for row in self.rows if not (row.is_blank or row["remove"].value()))
        choices = [("", "—"), *((row.class_ or row.title, row.title) for row in rows)]
        self.fields["squad_class"].widget.choices = choices

    def _read_brought(self) -> tuple[str, str] | None:
        """A table that is brought goes into the fields, and is then checked as if it had been typed.

        Gives the field at fault and the cause, if it cannot be read.
        """
        pasted, file = self["pasted"].data or "", self["file"].data
        if file and pasted.strip():
            return "file", _("There is both a pasted table and a file. Leave only one of them.")
        if file or pasted.strip():
            try:
                self.read = class_table_in(file or BytesIO(pasted.encode()))
            except BadFile as fault:
                return "file" if file else "pasted", classes.word_table_fault(fault)
            self._fill(self.read.table)
        elif self.data.get("preview") == "1":
            return "pasted", _("Paste a table or choose a file first.")
        return None

    def _fill(self, table: ClassTable) -> None:
        """The paste box is emptied, or it would undo later edits."""
        self._put({"pasted": ""})
        for stem in _NEW:
            self._sent.pop(self.add_prefix(f"{stem}_name"), None)
        for class_, stats in self.table.items():
            self._put(values_of(class_, stats) | {"remove": True}, class_field(class_))
        spare = iter(_NEW)
        for class_, stats in table.items():
            saved = class_named(class_, self.table)
            self._put(values_of(class_, stats), class_field(saved) if saved else next(spare))
        self._put(dict.fromkeys(fields_of("")) | BLANK | {"name": ""}, next(spare))

    def clean(self) -> None:
        if self._fault:
            self.add_error(*self._fault)
        table = table_in_rows(self.rows, self.saved.classes)
        if table is not None and not 1 <= len(table) <= MAX_CLASSES:
            self.add_error(None, _("A table has from 1 to %(most)s classes.") % {"most": MAX_CLASSES})
        elif table and all(key in self.cleaned_data for key in (*NUMBERS, "squad_class")):
            numbers = {key: self.cleaned_data[key] for key in NUMBERS}
            self.own = replace(self.saved, classes=table, squad_class=self._squad_class(table), **numbers)

    def _squad_class(self, table: ClassTable) -> str:
        chosen = self.cleaned_data["squad_class"]
        renamed = next((row.title for row in self.rows if row.class_ == chosen), chosen)
        if class_ := class_named(chosen, table) or class_named(renamed, table):
            return class_
        if self.needs_squad_class():
            self.add_error("squad_class", _("Pick one of the table's classes for a squad's free recruits."))
        return self.saved.squad_class

    def needs_squad_class(self) -> bool:
        return bool(self.cleaned_data["squad_recruits"])

    def json_fields(self, key: str, changes: Any) -> dict[str, JsonField]:
        return row_fields(self.table, changes, iter(_NEW))

    def to_try(self) -> Settings:
        """All the rules as the form has them, once it is found valid."""
        return self.own

    def preview(self, gm: User) -> None:
        rules = self.to_try() if self.is_valid() else None
        self.trial.show(gm, rules, start=self.data.get("preview") == "trial")

    # For the page

    @property
    def columns(self) -> list[object]:
        return [classes.COLUMNS[column] for column in LIMITS]

    @property
    def numbers(self) -> list[forms.BoundField]:
        return [self[key] for key in (*NUMBERS, "squad_class")]

    @property
    def numbers_have_errors(self) -> bool:
        return any(field.errors for field in self.numbers)

    def bad_cells(self) -> list[forms.BoundField]:
        return [cell for row in self.rows for cell in row.cells if cell.errors]

    def left_out(self) -> list[str]:
        """What a table that was brought has, and the game does not use."""
        unused, remarks = (self.read.unused, self.read.remarks) if self.read else ([], [])
        told: dict[str, Sequence[object]] = {
            _("These columns are not used: %(list)s."): [f"«{heading}»" for heading in unused],
            _("These rows were taken for remarks: %(list)s."): [row.number for row in remarks],
        }
        return [text % {"list": listed(items)} for text, items in told.items() if items]

    def read_differences(self) -> list[str]:
        return list(amendments.table_differences(self.table, self.read.table)) if self.read else []

    def what_was_read(self) -> str:
        if not self.read:
            return ""
        if changes := semicolon().join(self.read_differences()):
            told = _("The class table was read. What differs: %(changes)s.") % {"changes": changes}
        else:
            told = _("The class table was read. It is the same as before.")
        return " ".join([told, *self.left_out()])

    def as_file(self) -> tuple[str, bytes]:
        rows = (
            [terms.class_name(each), *classes.cells(stats).values()] for each, stats in self.table.items()
        )
        return "classes.csv", write_class_table([list(classes.COLUMNS.values()), *rows])


def _copy(data: Mapping[str, Any]) -> MultiValueDict[str, Any]:
    if isinstance(data, MultiValueDict):
        return MultiValueDict({name: list(values) for name, values in data.lists()})
    return MultiValueDict(
        {name: value if isinstance(value, list) else [value] for name, value in data.items()}
    )
