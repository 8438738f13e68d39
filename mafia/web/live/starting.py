"""A new table, and the deal."""

import json
from contextlib import suppress
from random import SystemRandom
from typing import cast

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.contract.rules import Json
from gm.games import live
from gm.games.modes import LIVE
from gm.games.permissions import addressed_kind, reader
from gm.models import Game
from gm.registry import KINDS
from gm.turns.locking import Conflict
from gm.web.digits import in_persian
from gm.web.forms.fields import posted
from gm.web.throttling import heavy_form
from gm.web.views.buttons import showing_refusals
from gm.web.views.errors import starts_games
from mafia.rules.roles import SEATS, SPORT, Variant
from mafia.store import load
from mafia.web.club.club import Club
from mafia.web.live import marks
from mafia.web.live.forms import RolesForm, TableForm
from mafia.web.live.seating import seating

_CHECKED = "checked_table"


@heavy_form
@starts_games
def new_table(request: HttpRequest) -> HttpResponse:
    """The form starts from the players and settings of the game named by `after`, or of the last one."""
    variant, data = cast(Variant, addressed_kind(request)), _sent(request)
    tables = (
        reader(request).games_run.filter(mode_key=LIVE.key, kind_key=variant).order_by("created_at", "pk")
    )
    last = tables.filter(slug=slugify(request.GET.get("after", ""))).first() or tables.last()
    title = _("Game %(number)s") % {"number": tables.count() + 1}
    names = list(_names(last).values()) if last else []
    initial = {
        "title": in_persian(title) if get_language() == "fa" else title,
        "names": "\n".join(names),
        "deal": "cards" if last and _dealt_by_hand(last) else "site",
        "form_key": link_tokens.new(),
    }
    club = Club(reader(request)) if variant == SPORT else None
    form = TableForm(variant, data, initial, club, names)
    settings = (last.settings if last else {}) | {"speeches": "in_turn"}
    rules = KINDS[variant].pages.settings_form(data, settings, begun=False)
    rules.fields["speeches"].disabled, rules.fields["speeches"].widget = True, forms.HiddenInput()
    context: dict[str, object] = {
        "form": form,
        "rules": rules,
        "kind": KINDS[variant],
        "has_club": bool(club),
    }
    if all([form.is_valid(), rules.is_valid()]):
        names, settings = form.reading.names, rules.settings()
    elif form.is_bound or len(names) not in SEATS[variant]:
        return render(request, "live/mafia/new.html", context)
    table, starts = seating(variant, names, settings, club), form.data.get("do") == "start"
    changed = starts and form.data.get("shown") != table.key
    if request.method != "POST":
        context |= {"seating": table, "reading": form.reading, "changed": changed}
        return render(request, "live/mafia/new.html", context)
    if starts and not changed:
        return redirect(_create(request, variant, form.cleaned_data, settings))
    # The seats are shown after a redirect, so that Back and a reload need not send the form again.
    request.session[_CHECKED] = dict(form.data.items())
    query = request.GET.dict() | {"checked": form.cleaned_data["form_key"]}
    return redirect(f"{request.path}?{urlencode(query)}")


def _sent(request: HttpRequest) -> QueryDict | None:
    """The form that comes with the request, or the checked one that its address names."""
    kept = request.session.get(_CHECKED)
    if request.method != "POST" and kept and kept["form_key"] == request.GET.get("checked"):
        return QueryDict(urlencode(kept))
    return posted(request)


def _create(request: HttpRequest, variant: Variant, given: Json, settings: Json) -> Game:
    gm, seated = reader(request), list(given["names"])
    # The key covers all that was typed, so a form that is changed and sent again makes a new game.
    key = link_tokens.digest(json.dumps([given, settings]))[:32]
    if given["shuffle"]:
        SystemRandom().shuffle(seated)
    new = Game(gm=gm, kind_key=variant, title=given["title"], settings=settings, form_key=key)
    new.language = get_language()
    game = live.create(new, seated)
    if given["deal"] == "site":
        # A form that is sent again may find its game long under way.
        with suppress(Conflict):
            live.go_on(game, live.Mark(0, len(seated), 0), gm)
    return game


def deal(request: HttpRequest, game: Game) -> HttpResponse:
    """The table's page until the cards are dealt."""
    form = RolesForm(load(game), _names(game), posted(request), _dealt_by_hand(game))
    mark = marks.from_form(request) if form.is_bound else live.mark(game)
    by_site = request.POST.get("do") == "site"
    if not (by_site or form.is_valid()):
        return render(request, "live/mafia/deal.html", {"game": game, "form": form, "mark": mark})
    with showing_refusals(request, game):
        if by_site:
            live.go_on(game, mark, reader(request))
        else:
            ruling = {"do": "deal", "roles": form.roles}
            live.rule(game, mark, ruling, _("At the table"), reader(request))
    return redirect(f"{game.kind_key}-gm:table", game.slug)


def _names(game: Game) -> dict[int, str]:
    sent = game.turns.get(number=0).latest_submissions()
    return {seat: each.content["name"] for seat, each in sorted(sent.items())}


def _dealt_by_hand(game: Game) -> list[str]:
    """The roles that were last entered. The log has them even after a step back."""
    act = game.acts.filter(code="ruled", turn=0, data__content__do="deal").last()
    return list(act.data["content"]["roles"]) if act else []
