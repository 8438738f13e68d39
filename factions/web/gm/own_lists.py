"""The page on which a GM keeps his own lists of codes and real names."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from factions import KEY
from factions.own_lists import changing, reading
from factions.rules.world import SORTS, Sort
from factions.wording import own_lists as words
from gm.contract.limits import MAX_BYTES
from gm.files.reading import BadFile, check_bytes
from gm.games.permissions import reader, refereed_game
from gm.models import Game
from gm.turns.locking import Conflict
from gm.web.forms.fields import posted
from gm.web.throttling import heavy_form
from gm.wording.files import word_bad_file
from gm.wording.signs import listed

#: Entries that a message names.
_MOST_NAMED = 15


class ListsForm(forms.Form):
    def __init__(self, request: HttpRequest) -> None:
        data = posted(request)
        super().__init__(data, None if data is None else request.FILES)
        self.entries: list[tuple[Sort, str]] = []
        for sort in SORTS:
            self.fields[sort] = forms.CharField(
                label=gettext_lazy("Paste them, one to a line or with commas"),
                widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
                strip=False,
                required=False,
            )
            self.fields[f"{sort}_file"] = forms.FileField(
                label=gettext_lazy("Or choose a text, CSV or xlsx file"),
                widget=forms.FileInput({"accept": ".txt,.csv,.tsv,.xlsx,.xlsm"}),
                required=False,
            )

    def clean(self) -> dict[str, Any]:
        for sort in SORTS:
            self.entries += reading.read_text(self.cleaned_data.get(sort, ""), sort)
            if file := self.cleaned_data.get(f"{sort}_file"):
                try:
                    check_bytes(len(raw := file.read(MAX_BYTES + 1)))
                    self.entries += reading.read_file(raw, sort)
                except BadFile as fault:
                    self.add_error(f"{sort}_file", word_bad_file(fault))
        if not (self.entries or self.errors or "give_up" in self.data):
            self.add_error(None, _("Paste a list or choose a file first."))
        return self.cleaned_data


@heavy_form
def own_lists(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    form, stocks = ListsForm(request), changing.stocks(game)
    given_up = [each for each in stocks if each.sort == request.POST.get("give_up")]
    whole = [(each.sort, entry) for each in given_up for entry in each.listed]
    if form.is_valid() and _change(request, game, form, whole):
        return redirect(f"{KEY}-gm:lists", slug)
    parts = [
        {
            "stock": stock,
            "title": words.TITLES[stock.sort],
            "warnings": [text for _code, text in words.warnings(stock)],
            "fields": [form[stock.sort], form[f"{stock.sort}_file"]],
        }
        for stock in stocks
    ]
    context = {"game": game, "form": form, "parts": parts, "any": any(each.listed for each in stocks)}
    return render(request, f"gm/{KEY}/own_lists.html", context)


def _change(request: HttpRequest, game: Game, form: ListsForm, whole: changing.Entries) -> bool:
    """What is typed takes the place of a `whole` list that is struck off."""
    add, strike = ((), form.entries) if "strike" in request.POST else (form.entries, whole)
    try:
        changed = changing.change(game, reader(request), add, strike)
    except Conflict as conflict:
        form.add_error(None, str(conflict))
        return False
    for each in changed.made:
        messages.success(request, words.word_change(each))
    if any(each.late for each in changed.made):
        messages.success(request, _("The turn in review stays as it is. The lists change from the next one."))
    for why, omitted in changed.omitted.items():
        more = len(omitted) - _MOST_NAMED
        named = [*omitted[:_MOST_NAMED], *([_("%(number)s more") % {"number": more}] if more > 0 else [])]
        messages.warning(request, words.OMISSIONS[why] % {"entries": listed(named)})
    return True
