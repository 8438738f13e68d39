"""The form of a message that is being checked, with a field for each piece that needs a question."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from gm.web.forms.fields import MessageField, ProseField


def _lines(text: str) -> str:
    return text.replace("\r\n", "\n")


class MessageForm(forms.Form):
    text = MessageField(label=_("The whole message"), rows=6, required=False)
    #: As it came. Empty on a first reading.
    message = MessageField(required=False)
    request = ProseField(label=_("Request to the GM"), rows=2, required=False, help_text="")

    def __init__(self, data: QueryDict | None, **initial: object) -> None:
        super().__init__(None if data is None else _mended(data), initial=initial)
        self.fields["message"].widget = forms.HiddenInput()


def _mended(data: QueryDict) -> QueryDict:
    """The form's data with its pieces' changes made in the whole text.

    A piece comes as `was-START` and `now-START`. The button that was pressed is `use`, whose value is
    START and a new wording, or `drop` or `ask`, whose value is START.
    """
    data, text = data.copy(), _lines(data.get("text", ""))
    starts = [name.removeprefix("was-") for name in data if name.startswith("was-")]
    pressed, _space, wording = data.get("use", "").partition(" ")
    for start in sorted(
        filter(lambda each: each.isdecimal() and len(each) < 7, starts), key=int, reverse=True
    ):
        was = _lines(data.get(f"was-{start}", ""))
        now = _lines(wording if pressed == start else data.get(f"now-{start}", was))
        if data.get("ask") == start:
            data["request"] = f"{data.get('request', '')}\n\n{now}".strip()
        if start in (data.get("ask"), data.get("drop")):
            now = f"[s]{now}[/s]"
        # The whole text may have been edited too.
        place = int(start) if text.startswith(was, int(start)) else text.find(was)
        if now != was:
            text = text[:place] + now + text[place + len(was) :] if place >= 0 else f"{text}\n{now}"
    data["text"] = text
    return data
