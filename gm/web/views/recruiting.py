"""The GM's page for finding players: the game's public page, the applications, and seats that are joining."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.contract.limits import MAX_APPLICATION, MAX_APPLICATIONS
from gm.games import applications, newcomers, public_page, seating
from gm.games.modes import BY_POST
from gm.games.permissions import reader, refereed_game
from gm.models import Application, Game
from gm.web.forms.games import SeatForm
from gm.web.forms.merging import Merge
from gm.web.forms.recruiting import AnswerForm, PageForm
from gm.web.views.buttons import showing_refusals

Status = Application.Status


def recruiting(request: HttpRequest, slug: str) -> HttpResponse:
    game, action = refereed_game(request, slug, [BY_POST]), request.POST.get("action")
    now = {"text": game.premise, "public": game.public, "recruiting": game.recruiting}
    merge = Merge([PageForm(initial=now)])
    form = PageForm(merge.merged(request.POST) if action == "save" else None, initial=now)
    if request.method == "POST" and not merge.report_clashes([form]):
        with showing_refusals(request, game):
            if _act(request, game, form):
                return redirect("recruiting", slug)
    return _show(request, game, form, merge.seen)


def _act(request: HttpRequest, game: Game, form: PageForm) -> bool:
    match request.POST.get("action"):
        case "save":
            if not form.is_valid():
                return False
            given = dict(form.cleaned_data)
            public_page.change(game, reader(request), premise=given.pop("text"), **given)
            messages.success(request, _("Saved."))
        case "accept" | "decline" as action if (answer := AnswerForm(request.POST)).is_valid():
            _answer(request, game, answer, action == "accept")
        case "withdraw" if (seat := SeatForm(request.POST)).is_valid():
            newcomers.withdraw(game, seat.cleaned_data["number"], reader(request))
        case _:
            raise BadRequest
    return True


def _answer(request: HttpRequest, game: Game, form: AnswerForm, accepts: bool) -> None:
    """Raises Conflict."""
    given = form.cleaned_data
    application = game.applications.filter(pk=given["application"]).first()
    if application is None:
        raise applications.gone()
    words = given["reason"].replace("\r\n", "\n")
    if accepts:
        applications.accept(application, given["seat"], words, reader(request))
    else:
        applications.decline(application, words, reader(request))
    text = _("Accepted: %(name)s.") if accepts else _("Declined: %(name)s.")
    messages.success(request, text % {"name": application.user})


def _show(request: HttpRequest, game: Game, form: PageForm, seen: str) -> HttpResponse:
    every = game.applications.select_related("user")
    context = {
        "game": game,
        "form": form,
        "seen": seen,
        "link": public_page.link(game),
        "only_this_machine": link_tokens.links_stay_on_this_machine(),
        "waiting": every.filter(status__in=[Status.WAITING, Status.SETTING_UP]),
        "declined": every.filter(status=Status.DECLINED).order_by("-pk")[:MAX_APPLICATIONS],
        "offered": applications.seats_on_offer(game),
        "new_seat": applications.offers_new_seat(game),
        "joins_late": newcomers.is_possible(game),
        "joining": seating.joining(game).select_related("user"),
        "longest_answer": MAX_APPLICATION,
        "refused": request.POST,
    }
    return render(request, "gm/recruiting.html", context)
