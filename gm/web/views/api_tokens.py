"""The page on which an account makes and revokes its tokens."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from gm.accounts import api_tokens, link_tokens
from gm.contract.limits import MAX_TYPED
from gm.games.permissions import reader
from gm.turns.locking import Conflict
from gm.web.forms.fields import posted


class TokenForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("What it is for"), max_length=MAX_TYPED)
    read_only = forms.BooleanField(label=gettext_lazy("It can only read"), required=False)
    form_key = forms.SlugField(max_length=32, initial=link_tokens.new, widget=forms.HiddenInput)

    def clean_form_key(self) -> str:
        """A form that was gone back to and changed makes another token."""
        return link_tokens.digest(repr(self.cleaned_data))[:32]


# A new token is on the page, and must not stay in the browser's cache.
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    user, secret = reader(request), ""
    if "revoke" in request.POST:
        api_tokens.revoke(user, slugify(request.POST["revoke"]))
        messages.success(request, _("The token is revoked."))
        return redirect("tokens")
    form = TokenForm(posted(request))
    if form.is_valid():
        again = user.tokens.filter(form_key=form.cleaned_data["form_key"]).exists()
        try:
            secret, form = api_tokens.issue(user, **form.cleaned_data), TokenForm()
        except Conflict as conflict:
            form.add_error(None, str(conflict))
        if secret and again:
            messages.warning(request, _("This replaces the token shown before, which no longer works."))
    return render(
        request, "account/tokens.html", {"form": form, "secret": secret, "tokens": user.tokens.all()}
    )
