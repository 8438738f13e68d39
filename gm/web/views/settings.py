"""Making a game, and changing its settings."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.contract.rules import Refused
from gm.games import lifecycle
from gm.games.permissions import reader, refereed_game
from gm.models import Game
from gm.registry import KINDS, kind_of
from gm.turns.locking import Conflict, locked
from gm.web.forms.fields import posted
from gm.web.forms.games import GameForm, NewGameForm
from gm.web.forms.merging import Merge
from gm.web.forms.rules import SettingsForm
from gm.web.throttling import heavy_form
from gm.web.views.errors import starts_games

#: So many of a GM's latest games are offered as a source of rules. Any other has a link in its settings.
_EARLIER_GAMES = 10


@heavy_form
@starts_games
def new_game(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    data = posted(request)
    initial = {"language": get_language(), "form_key": link_tokens.new()}
    form = NewGameForm(data, instance=Game(gm=reader(request), kind_key=kind), initial=initial)
    earlier = Game.objects.run_by(reader(request)).filter(kind_key=kind)
    like = get_object_or_404(earlier, slug=request.GET["like"]) if "like" in request.GET else None
    rules_form = KINDS[kind].pages.settings_form
    rules = rules_form(data, rules_form.copied_from(like) if like else {}, begun=False, files=request.FILES)
    if data is None and "download" in request.GET:
        return download(rules)
    if _to_save(request, form, rules):
        form.instance.settings = rules.settings()
        _tell_what_was_read(request, rules)
        return redirect(lifecycle.create(form.instance, form.cleaned_data["seats"]))
    context = {"form": form, "rules": rules, "kind": KINDS[kind], "like": like}
    return render(
        request, "gm/new_game.html", context | {"earlier": earlier.order_by("-pk")[:_EARLIER_GAMES]}
    )


def settings(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    data = posted(request)
    if data is None and "download" in request.GET:
        return download(kind_of(game).pages.settings_form(None, game.settings, lifecycle.begun(game)))
    # Locked, so that nobody's first submission slips in between the form's check and the change.
    with locked(game.pk) as edited:
        begun = lifecycle.begun(edited)
        merge = Merge(
            [GameForm(instance=edited), kind_of(game).pages.settings_form(None, edited.settings, begun)]
        )
        data = None if data is None else merge.merged(data)
        form = GameForm(data, instance=edited)
        rules = kind_of(game).pages.settings_form(data, edited.settings, begun, request.FILES)
        sound = _to_save(request, form, rules)
        if not merge.report_clashes([form, rules]) and sound:
            try:
                lifecycle.change(edited, rules.settings(), reader(request))
            except Conflict as conflict:
                form.add_error(None, str(conflict))
            except Refused as refused:
                for problem in refused.problems:
                    rules.add_error(str(problem.path[0]), kind_of(game).wording.problem(problem))
            else:
                messages.success(request, _("Settings saved."))
                _tell_what_was_read(request, rules)
                return redirect(game)
    context = {"game": game, "form": form, "rules": rules, "seen": merge.seen}
    return render(request, "gm/settings.html", context)


def _to_save(request: HttpRequest, form: forms.BaseForm, rules: SettingsForm) -> bool:
    """With `preview` the rules' form only shows what it read, and the other may still be half filled in."""
    sound = all([form.is_valid(), rules.is_valid()])
    if "preview" in request.POST:
        form.errors.clear()
        rules.preview(reader(request))
        return False
    return sound


def _tell_what_was_read(request: HttpRequest, rules: SettingsForm) -> None:
    if read := rules.what_was_read():
        messages.success(request, read)


def download(rules: SettingsForm) -> HttpResponse:
    if not (file := rules.as_file()):
        raise Http404
    name, content = file
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, "application/octet-stream", headers=headers)
