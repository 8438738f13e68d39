import hashlib

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gm import tokens
from gm.limits import MAX_MEGABYTES


class ImportForm(forms.Form):
    file = forms.FileField(label=_("The game's file"), widget=forms.FileInput({"accept": ".json,.txt"}))
    form_key = forms.SlugField(max_length=32, initial=tokens.new, widget=forms.HiddenInput)

    def clean_file(self) -> bytes:
        upload = self.cleaned_data["file"]
        if upload.size > MAX_MEGABYTES * 10**6:
            message = gettext(
                "The file is larger than %(most)s MB. Whoever runs the site can import it with import_game."
            )
            raise forms.ValidationError(message % {"most": MAX_MEGABYTES})
        return bytes(upload.read())

    def key(self) -> str:
        """The same only for the same form with the same file."""
        sent = self.cleaned_data["form_key"].encode() + self.cleaned_data["file"]
        return hashlib.sha256(sent).hexdigest()[:32]
