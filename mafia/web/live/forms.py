"""The forms that start a game at a table."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gm.contract.matching import find
from gm.contract.rules import Json, Refused
from mafia.limits import MAX_PASTED_LIST
from mafia.rules import dealing
from mafia.rules.roles import SEATS, Role, Variant
from mafia.rules.state import State
from mafia.web.club.club import Club
from mafia.web.live.lists import Reading, read_list
from mafia.wording.events import Narrator
from mafia.wording.refusals import word_problem


class TableForm(forms.Form):
    title = forms.CharField(label=_("Name of the game"), max_length=80)
    names = forms.CharField(
        label=_("The players' names"), max_length=MAX_PASTED_LIST, widget=forms.Textarea({"dir": "auto"})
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

    def __init__(
        self,
        variant: Variant,
        data: QueryDict | None,
        initial: Json,
        club: Club | None,
        last: Collection[str],
    ) -> None:
        """`last` are the names at the table that this one starts from."""
        self.variant, self.club, self.reading = variant, club, Reading()
        self.known = {*last, *(club.players if club else ())}
        super().__init__(None if data is None else self._with_picked(data), initial=initial)
        hint = gettext(
            "Type the names in seat order, or paste a list from a chat or a spreadsheet. "
            "Seats: %(sizes)s. Nobody needs an account."
        )
        self.fields["names"].help_text = hint % {"sizes": " / ".join(map(str, SEATS[variant]))}

    def _with_picked(self, data: QueryDict) -> QueryDict:
        """Without JavaScript the picker's ticks come apart from the list. They join it, to be kept."""
        typed, data = data.get("names", ""), data.copy()
        if (picked := data.pop("picked", None)) and len(typed) <= MAX_PASTED_LIST:
            try:
                read = read_list(typed, self.known)
            except forms.ValidationError:
                read = Reading(typed.splitlines())
            added = [name for name in picked if not find(name, read.names)]
            waiting = [gettext("Reserve:"), *read.left_out] if read.left_out else []
            data["names"] = "\n".join([*read.names, *added, *waiting])
        return data

    def clean_names(self) -> list[Json]:
        """The names, as the submissions of turn 0."""
        self.reading, seated = read_list(self.cleaned_data["names"], self.known), list[Json]()
        names = self.reading.names
        try:
            dealing.check_seats(self.variant, len(names))
        except Refused as refused:
            raise forms.ValidationError([word_problem(refused.problems[0]), *self._as_read()]) from None
        for name in names:
            try:
                seated.append(dealing.accept_name({"name": name}, seated))
            except Refused as refused:
                raise forms.ValidationError(f"{name}: {word_problem(refused.problems[0])}") from None
        if self.club and (twice := self.club.roster.repeated(names)):
            text = gettext("Two of these names are one player of the club: %(name)s.")
            raise forms.ValidationError(text % {"name": twice})
        return seated

    def _as_read(self) -> Iterator[str]:
        """Why the count is not what the GM expected."""
        if names := self.reading.names:
            yield gettext("Read as names: %(names)s.") % {"names": ", ".join(names)}
        if self.reading.left_out:
            yield gettext("These lines seat nobody:") + " " + " / ".join(self.reading.left_out)
        if len(names) > max(SEATS[self.variant]):
            yield gettext("Put a line “Reserve” above those who wait.")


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
