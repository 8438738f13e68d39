from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from gm.web.forms.fields import MessageField


class PasteForm(forms.Form):
    text = MessageField(label=_("Message"), rows=3)

    def __init__(self, data: QueryDict | None, seat: int) -> None:
        super().__init__(data, auto_id=f"seat-{seat}-%s")
