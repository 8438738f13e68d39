"""The dossier's filters, and the forms for hearsay, notes and labels."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from factions.advice.search import Query
from factions.rules.view import View
from factions.wording import dossier, terms
from gm import tokens
from gm.forms.fields import ProseField, set_choices
from gm.limits import MAX_LABEL, MAX_TYPED
from gm.matching import fold, tidy


class TypedField(forms.CharField):
    """A code or a name on one line; one that matching would ignore altogether counts as empty."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off", "spellcheck": "false"})
        super().__init__(max_length=MAX_TYPED, required=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        text = tidy(super().to_python(value) or "")
        return text if fold(text) else ""


def _rivals(view: View) -> list[tuple[str, str]]:
    return [(faction.name, faction.name) for faction in view.factions if faction.name != view.name]


class FilterForm(forms.Form):
    text = TypedField(label=_("Search"))
    show = forms.ChoiceField(
        label=_("Show"), choices=[("", _("Everything")), *dossier.SHOWS.items()], required=False
    )
    grade = forms.ChoiceField(
        label=_("How sure"), choices=[("", "—"), *dossier.GRADES.items()], required=False
    )
    faction = forms.ChoiceField(label=_("Faction"), required=False)

    def __init__(self, data: Mapping[str, Any], view: View) -> None:
        super().__init__(data)
        set_choices(self, "faction", [("", "—"), *_rivals(view)])

    def query(self) -> Query:
        """From the fields that are valid."""
        self.is_valid()
        return Query(**self.cleaned_data)


class HearsayForm(forms.Form):
    code = TypedField(label=_("Character's code"))
    name = TypedField(label=_("Real name"))
    victim = TypedField(
        label=_("Victim's code"), help_text=_("Of that character's crime, or of one by nobody known.")
    )
    sponsor = TypedField(label=_("Sponsor's code"))
    faction = forms.ChoiceField(
        label=_("Faction"), help_text=_("The character's, or the sponsor's."), required=False
    )
    source = TypedField(label=_("Who told you"))

    def __init__(self, data: Mapping[str, Any] | None, view: View) -> None:
        super().__init__(data)
        set_choices(self, "faction", [("", "—"), *_rivals(view)])

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        if data["sponsor"] and not data["faction"]:
            self.add_error("faction", gettext("Pick the faction that this sponsor pays."))
        elif not data["code"] and data["faction"] and not data["sponsor"]:
            self.add_error("code", gettext("Give the code of the character whom this is about."))
        elif not list(self.claims()):
            self.add_error("code", gettext("Give at least one code."))

    def claims(self) -> Iterator[tuple[str, str, str]]:
        code, victim, sponsor = (self.cleaned_data[field] for field in ("code", "victim", "sponsor"))
        known = [
            (what, code, self.cleaned_data[what]) for what in ("name", "faction") if self.cleaned_data[what]
        ]
        if code:
            yield from known or ([] if victim else [("suspect", code, "")])
        elif name := self.cleaned_data["name"]:
            yield "name", name, name
        if victim:
            yield ("culprit", victim, code) if code else ("victim", victim, "")
        if sponsor:
            yield "sponsor", self.cleaned_data["faction"], sponsor


class NoteForm(forms.Form):
    text = ProseField(label=_("Your note"), help_text=_("Only you can see it."), required=False)
    #: A digest of the note that the page started from.
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, kept: str) -> None:
        super().__init__(data, initial={"text": kept, "seen": tokens.digest(kept)})

    def clean(self) -> None:
        """A note that has changed elsewhere meanwhile is shown together with this one, not overwritten."""
        kept, digest, text = self.initial["text"], self.initial["seen"], self.cleaned_data.get("text", "")
        if self.cleaned_data.get("seen") not in ("", digest) and kept not in text and not self.errors:
            self.data = {"text": f"{kept}\n\n{text}", "seen": digest}
            self.add_error(
                "text", gettext("This note was changed in another tab. Both texts are here: save again.")
            )


class LabelsForm(forms.Form):
    def __init__(self, data: Mapping[str, Any] | None, view: View, labels: Mapping[str, str]) -> None:
        super().__init__(data)
        # By place in the roster, which only grows.
        self.codes = {f"label_{place}": member.code for place, member in enumerate(view.roster)}
        for field, member in zip(self.codes, view.roster, strict=True):
            if member.status != "dead":
                title = f"{member.code} · {terms.CLASSES[member.class_]}"
                initial = labels.get(fold(member.code))
                self.fields[field] = forms.CharField(
                    label=title,
                    initial=initial,
                    show_hidden_initial=True,
                    max_length=MAX_LABEL,
                    required=False,
                )

    def labels(self) -> dict[str, str]:
        """Only those changed on this page, so that an old tab does not undo a newer one."""
        sent = (field for field in self.changed_data if field in self.data)
        return {self.codes[field]: tidy(self.cleaned_data[field]) for field in sent}
