"""The form that takes a GM's tables, and keeps his files from one preview to the next."""

import base64
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gm.contract.limits import MAX_FILES, MAX_TYPED
from gm.contract.matching import tidy
from gm.files.reading import BadFile, check_bytes
from gm.files.rows import Sheet, check_rows
from gm.files.tables import Headings, read_sheets
from gm.web.forms.fields import posted
from gm.wording.files import word_bad_file
from gm.wording.signs import listed


@dataclass(frozen=True)
class Brought:
    name: str
    raw: bytes

    @property
    def packed(self) -> str:
        return f"{self.name}:{base64.b64encode(self.raw).decode()}"


class _Files(forms.FileInput):
    allow_multiple_selected = True


class TablesForm(forms.Form):
    # Not stripped: empty cells and rows at the start decide which column and row the others are in.
    pasted = forms.CharField(
        label=_("Paste the tables, each with its header"),
        widget=forms.Textarea({"rows": 8, "wrap": "off", "spellcheck": "false"}),
        strip=False,
        required=False,
    )
    chosen = forms.Field(
        label=_("Or choose an xlsx file, or CSV files"),
        widget=_Files({"accept": ".xlsx,.xlsm,.csv,.tsv,.txt"}),
        required=False,
    )
    keep = forms.BooleanField(help_text=_("Files that you choose now take their place."), required=False)

    def __init__(self, request: HttpRequest, headings: Headings) -> None:
        data = posted(request)
        super().__init__(data, None if data is None else request.FILES)
        #: A browser cannot be given a chosen file back, so the page carries these in hidden fields.
        self.kept: list[Brought] = []
        self.sheets: list[Sheet] = []
        self._headings = headings
        self._sent = request.POST.getlist("kept")

    def clean(self) -> dict[str, Any]:
        if (pasted := self.cleaned_data.get("pasted", "")).strip():
            self._read("pasted", "", pasted.encode())
        try:
            files = self._files()
        except BadFile as fault:
            self.add_error("chosen", word_bad_file(fault))
        else:
            self._keep([each for each in files if self._read("chosen", each.name, each.raw)])
        if not (self.sheets or self.errors):
            self.add_error("pasted", gettext("Paste a table or choose a file first."))
        return self.cleaned_data

    def _files(self) -> list[Brought]:
        chosen = self.cleaned_data["chosen"] or []
        check_bytes(sum(each.size for each in chosen))
        files = [Brought(each.name, each.read()) for each in chosen]
        if not files and self.cleaned_data["keep"]:
            files = list(map(_unpacked, self._sent))
            check_bytes(sum(len(each.raw) for each in files))
        if len(files) > MAX_FILES:
            raise forms.ValidationError(gettext("Choose at most %(most)s files.") % {"most": MAX_FILES})
        return [Brought(tidy(each.name)[:MAX_TYPED], each.raw) for each in files]

    def _keep(self, files: list[Brought]) -> None:
        self.kept, self.data = files, {"pasted": self.data.get("pasted"), "keep": True}
        names = listed(each.name for each in files)
        self["keep"].label = gettext("Go on using %(files)s") % {"files": names}

    def _read(self, field: str, name: str, raw: bytes) -> bool:
        try:
            sheets = read_sheets(BytesIO(raw), self._headings)
            check_rows(sum(len(each.rows) for each in (*self.sheets, *sheets)))
        except BadFile as fault:
            self.add_error(field, f"{name}: {word_bad_file(fault)}" if name else word_bad_file(fault))
            return False
        unnamed = name or gettext("Pasted text")
        self.sheets += (Sheet(tidy(each.name)[:MAX_TYPED] or unnamed, each.rows) for each in sheets)
        return True


def _unpacked(packed: str) -> Brought:
    name, _colon, content = packed.rpartition(":")
    try:
        return Brought(name, base64.b64decode(content))
    except ValueError:
        return Brought(name, b"")
