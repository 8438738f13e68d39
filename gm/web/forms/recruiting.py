"""Forms for a game's public page, and for applying from it."""

from django import forms
from django.utils.translation import gettext_lazy as _

from gm.contract.limits import LARGEST, MAX_APPLICATION, MAX_PREMISE
from gm.web.forms.fields import ProseField


class PageForm(forms.Form):
    text = ProseField(MAX_PREMISE, 8, label=_("The premise"), required=False)
    public = forms.BooleanField(
        label=_("Make the page public"),
        help_text=_(
            "Anybody with the link can then read the premise, the rules with your own text in them, who is "
            "still in the game, and all public news with your words to everybody."
        ),
        required=False,
    )
    recruiting = forms.BooleanField(label=_("Take applications on it"), required=False)


class ApplicationForm(forms.Form):
    text = ProseField(
        MAX_APPLICATION,
        label=_("A few words to the GM"),
        help_text=_("Who you are, whom you would like to play, and how to reach you. Only the GMs read it."),
    )


class AnswerForm(forms.Form):
    application = forms.IntegerField(min_value=1, max_value=LARGEST)
    #: Empty for a new seat.
    seat = forms.IntegerField(min_value=1, max_value=LARGEST, required=False)
    #: The service checks its length, and says so in words.
    reason = forms.CharField(required=False)
