"""The GM's forms for one turn."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from gm.contract.limits import LARGEST, MAX_REASON
from gm.games.seat_status import requests
from gm.models import Draft, Game, Turn
from gm.turns.prose import prose_keys
from gm.turns.rulings import possible_winners
from gm.web.forms.fields import ProseField, set_choices


class EndForm(forms.Form):
    turn = forms.IntegerField(min_value=1, max_value=LARGEST, widget=forms.HiddenInput)
    winners = forms.TypedMultipleChoiceField(
        label=_("Winners"),
        help_text=_("Tick nobody for a draw."),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    reason = forms.CharField(
        label=_("Reason"), help_text=_("The players will read it."), max_length=MAX_REASON
    )

    def __init__(self, game: Game, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if seats := possible_winners(game):
            set_choices(self, "winners", [(seat.number, seat.title) for seat in seats])
        else:
            self.fields["winners"].widget = forms.MultipleHiddenInput()


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("The players can read it once the game is finalised."),
        max_length=MAX_REASON,
    )


def with_chronicle(sent: QueryDict) -> QueryDict:
    """A `TurnProseForm`'s data, as if the chronicle on the pressed button had been typed after the news."""
    typed, chronicle = sent.get("prose-all", ""), sent.get("chronicle", "")
    if chronicle in typed:
        return sent
    data = sent.copy()
    data["prose-all"] = f"{typed.rstrip()}\n\n{chronicle}".lstrip()
    return data


class TurnProseForm(forms.Form):
    """Its fields are named as the keys of `Turn.prose`."""

    all = ProseField(label=_("News for everybody"), required=False, show_hidden_initial=True)

    def __init__(self, data: Mapping[str, Any] | None, turn: Turn, draft: Draft) -> None:
        super().__init__(data, initial=turn.prose, prefix="prose")
        self.requests = requests(turn)
        asked = {seat.number: text for seat, text in self.requests}
        #: Each request to the GM, with the field for its answer.
        self.answers = []
        for each in draft.standings:
            keys = prose_keys(each["seat"])
            self._add(keys["note"], _("For %(title)s alone") % each)
            if each["seat"] in asked or keys["answer"] in turn.prose:
                answer = self._add(keys["answer"], _("Answer to %(title)s") % each)
                answer.field.widget.attrs["placeholder"] = _("Your answer goes into their report")
                self.answers.append((each["title"], asked.get(each["seat"], ""), answer))

    def _add(self, key: str, label: str) -> forms.BoundField:
        self.fields[key] = ProseField(
            label=label, rows=2, help_text="", required=False, show_hidden_initial=True
        )
        return self[key]

    def clean(self) -> None:
        """Words saved since this page was opened are shown to its sender before he replaces them."""
        data = {key: self.data[key] for key in self.data}
        for name in self._retyped():
            key, saved = self[name].html_initial_name, self.initial.get(name, "")
            seen, typed = self.fields[name].to_python(data.get(key)), self.cleaned_data.get(name, saved)
            if saved not in ("", seen, typed):
                text = _("Meanwhile this was saved here: “%(text)s”. Send yours again to replace it.")
                self.add_error(name, text % {"text": saved})
                data[key] = saved
        self.data = data

    def prose(self) -> dict[str, str]:
        """Only what was changed on this page replaces the saved text, so an old tab undoes nothing."""
        return {**self.initial, **{name: self.cleaned_data[name] for name in self._retyped()}}

    def _retyped(self) -> list[str]:
        return [name for name in self.changed_data if self.add_prefix(name) in self.data]
