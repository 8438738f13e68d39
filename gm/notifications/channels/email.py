from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from gm.notifications.channels.base import ChannelType
from gm.notifications.smtp import send

#: Only a confirmed address of this type can reset a password.
EMAIL = "email"


class EmailForm(forms.Form):
    address = forms.EmailField(
        label=_("E-mail address"),
        help_text=_("Once you confirm it, it can also reset a lost password. Nobody else sees it."),
        max_length=254,
    )


CHANNEL = ChannelType(1, EmailForm, send, is_set_up=lambda: bool(settings.EMAIL_HOST), needs_confirming=True)
