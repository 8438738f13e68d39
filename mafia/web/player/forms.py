"""Reading what a seat's page sends. What is legal is for the rules to say."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from gm.contract.limits import MAX_NAME, MAX_SEATS
from gm.contract.rules import Json
from gm.web.forms.fields import ProseField
from mafia.rules.bazpors.roles import GUESSABLE, MAFIA_ACTIONS
from mafia.rules.options import Input
from mafia.rules.shapes import SHAPES


def field_name(key: str, part: str = "") -> str:
    """An action of several parts has a field for each, named as in "guess_seat"."""
    return f"{key}_{part}" if part else key


#: The names of the parts of each action that has several.
PARTS = {key: tuple(shape) for key, shape in SHAPES.items() if not isinstance(shape, Input)}
#: By the field's name.
INPUTS = {
    field_name(key, part): each
    for key, shape in SHAPES.items()
    for part, each in ({"": shape} if isinstance(shape, Input) else shape).items()
}


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Your name at the table"),
        help_text=_("The others know you by it, and by your seat's number."),
        max_length=MAX_NAME,
    )

    def content(self) -> Json:
        return dict(self.cleaned_data)


def as_sent(value: object) -> str:
    """A choice as the value of its input."""
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def as_fields(content: Json) -> dict[str, list[str]]:
    """What a form would send for this submission."""
    values: Json = {"mafia": [key for key in content if key in MAFIA_ACTIONS]}
    for key, value in content.items():
        values |= (
            {field_name(key, part): value[part] for part in PARTS[key]} if key in PARTS else {key: value}
        )
    return {
        name: list(map(as_sent, each if isinstance(each, list) else [each])) for name, each in values.items()
    }


class MoveForm(forms.Form):
    """Reads the form of any phase, so that a form sent twice is recognised even after its phase."""

    speech = ProseField(label=_("Your speech"), required=False)
    #: Which of their actions the mafia take.
    mafia = forms.ChoiceField(choices=[(key, key) for key in MAFIA_ACTIONS], required=False)

    def __init__(self, data: QueryDict | None, speech: str = "") -> None:
        super().__init__(data, initial={"speech": speech})
        self.fields["speech"].widget.attrs |= {"rows": 6, "dir": "auto"}
        self.fields |= {name: _field(each) for name, each in INPUTS.items()}

    def clean(self) -> None:
        given = self.cleaned_data
        if "pass" in self.data and given.get("speech"):
            self.add_error("speech", _("You have written something. Post it, or clear it to pass."))
        elif "speech" in self.data and "pass" not in self.data and given.get("speech") == "":
            self.add_error("speech", _("Write your speech, or press Pass."))
        for name in (field_name(key, part) for key in self._taken_in_parts() for part in PARTS[key]):
            if name not in self.errors and given[name] is None:
                self.add_error(name, _("Pick one."))

    def content(self) -> Json:
        given, action = self.cleaned_data, self.cleaned_data["mafia"] or "shot"
        keys = (key for key in ("speech", *SHAPES) if key == action or key not in MAFIA_ACTIONS)
        content = {key: given.get(key) for key in keys}
        for key in self._taken_in_parts():
            content[key] = {part: given[field_name(key, part)] for part in PARTS[key]}
        if "speech" not in self.data:
            del content["speech"]
        return {key: value for key, value in content.items() if value not in (None, [])}

    def _taken_in_parts(self) -> list[str]:
        """The mafia take such an action by choosing it, and a role its own by filling in any part."""
        given = self.cleaned_data
        begun = {key for key in PARTS for part in PARTS[key] if given.get(field_name(key, part)) is not None}
        return [key for key in PARTS if (key == given.get("mafia") if key in MAFIA_ACTIONS else key in begun)]


def _field(asked: Input) -> forms.Field:
    seats = range(1, MAX_SEATS + 1)
    kinds: dict[str, Sequence[Any]] = {
        "seat": seats,
        "seats": seats,
        "role": GUESSABLE,
        "flag": (True, False),
    }
    values = {as_sent(each): each for each in kinds[asked.kind]}
    choices = [(key, key) for key in values]
    if asked.kind == "seats":
        return forms.TypedMultipleChoiceField(choices=choices, coerce=int, required=False)
    return forms.TypedChoiceField(choices=choices, coerce=values.get, empty_value=None, required=False)
