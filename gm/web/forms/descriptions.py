from django import forms
from django.utils.translation import gettext_lazy as _

from gm.contract.limits import MAX_DESCRIPTION
from gm.web.forms.fields import ProseField


def description_field() -> forms.Field:
    hint = _("Optional: a motto, or a few words on who you are. Every player can read it.")
    return ProseField(MAX_DESCRIPTION, 3, label=_("Public description"), help_text=hint, required=False)


class DescriptionForm(forms.Form):
    text = description_field()
