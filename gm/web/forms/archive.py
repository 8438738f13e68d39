import hashlib
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from gm.accounts import link_tokens
from gm.contract.limits import MAX_MEGABYTES
from gm.wording.archive import word_too_many_bytes


class ImportForm(forms.Form):
    file = forms.FileField(label=_("The game's file"), widget=forms.FileInput({"accept": ".json,.txt"}))
    form_key = forms.SlugField(max_length=32, initial=link_tokens.new, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        too_large = {"data-most-bytes": MAX_MEGABYTES * 10**6, "data-too-large": word_too_many_bytes()}
        self.fields["file"].widget.attrs |= too_large

    def clean_file(self) -> bytes:
        upload = self.cleaned_data["file"]
        if upload.size > MAX_MEGABYTES * 10**6:
            raise forms.ValidationError(word_too_many_bytes())
        return bytes(upload.read())

    def key(self) -> str:
        """A key that is the same only for the same form with the same file."""
        sent = self.cleaned_data["form_key"].encode() + self.cleaned_data["file"]
        return hashlib.sha256(sent).hexdigest()[:32]
