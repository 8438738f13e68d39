"""The dossier's filters, and the forms for hearsay, notes and labels."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from factions.advice.near_misses import Sort
from factions.advice.search import Query
from factions.limits import MAX_LABEL
from factions.rules.view import View
from factions.web.fields import TypedField
from factions.web.player.forms.near_misses import AskingForm
from factions.wording import dossier, terms
from gm.accounts import link_tokens
from gm.contract.matching import fold, tidy
from gm.web.forms.fields import ProseField, set_choices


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
        self.fields["text"].widget.attrs["placeholder"] = gettext("A code or a name")

    @property
    def is_narrowed(self) -> bool:
        return any(name != "text" for name in self.changed_data)

    def query(self) -> Query:
        """The search that the valid fields ask for."""
        self.is_valid()
        return Query(**self.cleaned_data)


class HearsayForm(AskingForm):
    SORTS: ClassVar[dict[str, Sort]] = {"code": "code", "name": "name", "victim": "code", "sponsor": "code"}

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


def merge_texts(kept: str, typed: str) -> str:
    """One text from two versions that were edited at once."""
    return typed if kept in typed else f"{kept}\n\n{typed}".strip()


class NoteForm(forms.Form):
    text = ProseField(label=_("Your note"), required=False)
    #: A digest of the note that the page started from.
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, kept: str) -> None:
        super().__init__(data, initial={"text": kept, "seen": link_tokens.digest(kept)})

    def clean(self) -> None:
        """A note that has changed elsewhere meanwhile is never overwritten unasked."""
        kept, digest, text = self.initial["text"], self.initial["seen"], self.cleaned_data.get("text", "")
        seen = self.cleaned_data.get("seen")
        added_to = seen == link_tokens.digest("") and kept in text
        if self.errors or seen in ("", digest) or text == kept or added_to:
            return
        if kept and link_tokens.digest(text) == seen:
            text, told = kept, gettext("This note was changed in another tab. This is how it reads now.")
        elif kept in text:
            told = gettext("This note was shortened or removed in another tab. Save again to keep this text.")
        else:
            told = gettext("This note was changed in another tab. Both texts are here: save again.")
        self.data = {"text": merge_texts(kept, text), "seen": digest}
        self.add_error("text", told)


class LabelsForm(forms.Form):
    """Only what was changed on its page is saved, and not over a newer label unasked."""

    #: The codes that the page's fields stood for, since a ruling may move or rename people meanwhile.
    roster = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, data: QueryDict | None, view: View, labels: Mapping[str, str], renamed: Mapping[str, str]
    ) -> None:
        roster = [member.code for member in view.roster]
        super().__init__(data, initial={"roster": "\t".join(roster)})
        self._changes = dict(_changed_labels(data, roster, renamed)) if data else {}
        self._codes: dict[str, str] = {}
        today = dict(self.initial)
        for place, member in enumerate(view.roster):
            field, key = f"label_{place}", fold(member.code)
            if member.status != "dead" or key in self._changes:
                self._codes[field] = member.code
                self.initial[field] = today[f"initial-{field}"] = labels.get(key, "")
                today[field] = self._changes[key].now if key in self._changes else self.initial[field]
                title = f"{member.code} · {terms.class_name(member.class_)}"
                self.fields[field] = forms.CharField(
                    label=title, show_hidden_initial=True, max_length=MAX_LABEL, required=False
                )
        self.data = today if self.is_bound else {}

    def clean(self) -> None:
        for field in self._codes.keys() & self.changed_data:
            if (kept := self.initial[field]) and kept != self._changes[fold(self._codes[field])].was:
                told = gettext("In another tab this became “%(label)s”. Save again to replace it.")
                self.add_error(field, told % {"label": kept})

    def labels(self) -> dict[str, str]:
        return {self._codes[field]: tidy(self.cleaned_data[field]) for field in self.changed_data}


class _Relabelled(NamedTuple):
    was: str
    now: str


def _changed_labels(
    data: QueryDict, roster: list[str], renamed: Mapping[str, str]
) -> Iterator[tuple[str, _Relabelled]]:
    """The labels that were changed on the page, by today's folded codes."""
    shown = data.get("roster", "")
    for place, code in enumerate(shown.split("\t") if shown else roster):
        was = data.get(f"initial-label_{place}", "")
        if (now := data.get(f"label_{place}", was)) != was:
            yield fold(renamed.get(fold(code), code)), _Relabelled(was, now)
