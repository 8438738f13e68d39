"""The forms that start a game at a table."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gm.contract.matching import tidy
from gm.contract.rules import Json, Refused
from mafia.rules import dealing
from mafia.rules.roles import SEATS, Role, Variant
from mafia.rules.state import State
from mafia.wording.events import Narrator
from mafia.wording.refusals import word_problem

_NUMBERED = re.compile(r"(\d{1,2})(?:\s*[-–—.):]\s*|\s+)(.+)")
_BULLETED = re.compile(r"[-–—•*]\s+(.+)")


def read_names(text: str) -> list[str]:
    """The names, less a pasted list's numbers or bullets if every line has one: "007" is a name.

    Raises ValidationError if most lines have one and some do not, as under a heading or after a slip.
    """
    lines = list(filter(None, map(tidy, text.splitlines())))
    numbered = [found for line in lines if (found := _NUMBERED.fullmatch(line))]
    if [int(found[1]) for found in numbered] == list(range(1, len(lines) + 1)):
        return [found[2] for found in numbered]
    bulleted = [found[1] for line in lines if (found := _BULLETED.fullmatch(line))]
    if len(bulleted) == len(lines):
        return bulleted
    if 2 * len(numbered) > len(lines):
        numbers = [int(found[1]) if (found := _NUMBERED.fullmatch(line)) else None for line in lines]
        raise _misfit_line(next(line for n, line in enumerate(lines) if numbers[n] != n + 1))
    if 2 * len(bulleted) > len(lines):
        raise _misfit_line(next(line for line in lines if not _BULLETED.fullmatch(line)))
    return lines


def _misfit_line(line: str) -> forms.ValidationError:
    return forms.ValidationError(gettext("This line does not fit the list: %(line)s") % {"line": line})


class TableForm(forms.Form):
    title = forms.CharField(label=_("Name of the game"), max_length=80)
    names = forms.CharField(
        label=_("The players' names"), max_length=5000, widget=forms.Textarea({"dir": "auto"})
    )
    shuffle = forms.BooleanField(label=_("Shuffle the seats"), required=False)
    deal = forms.ChoiceField(
        label=_("The cards"),
        choices={
            "site": _("The site deals, and shows each player his card"),
            "cards": _("We deal real cards"),
        },
        initial="site",
        widget=forms.RadioSelect,
    )
    form_key = forms.SlugField(max_length=32, widget=forms.HiddenInput)

    def __init__(self, variant: Variant, data: QueryDict | None, initial: Json) -> None:
        super().__init__(data, initial=initial)
        self.variant, sizes = variant, " / ".join(map(str, SEATS[variant]))
        hint = gettext("One name to a line, in seat order. Seats: %(sizes)s. Nobody needs an account.")
        self.fields["names"].help_text = hint % {"sizes": sizes}

    def clean_names(self) -> list[Json]:
        """The names, as the submissions of turn 0."""
        names, seated = read_names(self.cleaned_data["names"]), list[Json]()
        try:
            dealing.check_seats(self.variant, len(names))
        except Refused as refused:
            raise forms.ValidationError(word_problem(refused.problems[0])) from None
        for name in names:
            try:
                seated.append(dealing.accept_name({"name": name}, seated))
            except Refused as refused:
                raise forms.ValidationError(f"{name}: {word_problem(refused.problems[0])}") from None
        return seated


class RolesForm(forms.Form):
    """Who drew which of the real cards."""

    def __init__(
        self, state: State, names: Mapping[int, str], data: QueryDict | None, before: list[str]
    ) -> None:
        super().__init__(data, initial={f"seat{seat}": role for seat, role in enumerate(before, 1)})
        self.narrator = Narrator(names, state.settings.club_names)
        self.line_up = Counter(state.cards(len(names)))
        choices = [(role, self.narrator.role(role)) for role in self.line_up]
        for seat in sorted(names):
            label = self.narrator.who(seat)
            self.fields[f"seat{seat}"] = forms.ChoiceField(label=label, choices=choices, initial="citizen")

    @property
    def cards(self) -> str:
        return self.narrator.cards(self.line_up.elements())

    @property
    def roles(self) -> list[Role]:
        return [self.cleaned_data[name] for name in self.fields]

    def clean(self) -> dict[str, Any] | None:
        if not self.errors and (given := Counter(self.roles)) != self.line_up:
            text = gettext("These are not the game's cards. Too many: %(extra)s. Missing: %(missing)s.")
            extra, missing = (
                self.narrator.cards(each.elements()) for each in (given - self.line_up, self.line_up - given)
            )
            raise forms.ValidationError(text % {"extra": extra, "missing": missing})
        return super().clean()
