"""Reviewing a turn and publishing it."""

from collections.abc import Callable
from datetime import datetime
from functools import wraps

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from gm.games.permissions import opened_game, reader, refereed_game
from gm.models import Draft, Game, Report, Seat, Turn
from gm.registry import kind_of
from gm.turns import deadlines, opening, publishing, review, rulings, undoing
from gm.turns.locking import Conflict
from gm.turns.prose import leaks_in, report_for, save_prose
from gm.web.forms.turns import TurnProseForm, with_chronicle
from gm.web.views.buttons import button, showing_refusals
from gm.web.views.paging import pager

_UNRESOLVED = (Turn.Status.OPEN, Turn.Status.SHELVED)
#: With more events than this, about 25 orders' worth, the reports and the truth get pages of their own.
LONG_LOG = 150


def turn_page(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    game = opened_game(request, slug)
    turn = get_object_or_404(game.turns, number=number)
    if turn.status in _UNRESOLVED:
        return redirect(game)
    if draft := turn.draft():
        if "part" in request.GET:
            return _part(request, turn, draft, request.GET["part"])
        return _review(request, turn, draft, TurnProseForm(None, turn, draft))
    context = {"game": game, "turn": turn, "can_reopen": undoing.can_reopen(turn)}
    response = render(request, "gm/resolving.html", context)
    if not turn.stuck:
        response["Refresh"] = "1"
    return response


def _titles(game: Game, draft: Draft) -> dict[str, str]:
    """By the seats' numbers. A draft may have seats that the game has yet to get, which need colours."""
    game.seat_numbers = {each["title"]: each["seat"] for each in draft.standings}
    return {str(each["seat"]): each["title"] for each in draft.standings}


def _part(request: HttpRequest, turn: Turn, draft: Draft, part: str) -> HttpResponse:
    """A seat's report, or the truth."""
    titles = _titles(turn.game, draft)
    seat = turn.game.seats.filter(user=reader(request)).first()
    context: dict[str, object] = {"game": turn.game, "turn": turn, "draft": draft, "seat": seat}
    if part in titles:
        context |= {"title": titles[part], "report": _report(turn, draft, int(part), seat)}
    elif part != "truth":
        raise Http404
    return render(request, "gm/review_part.html", context)


def _report(turn: Turn, draft: Draft, seat: int, own: Seat | None) -> Report:
    """The players of a finalised game read every report, but not the GM's words to another seat."""
    report = report_for(turn, draft, seat)
    if own and own.number != seat:
        report.note = report.answer = ""
    elif own:
        report.seat = own
    return report


def _review(request: HttpRequest, turn: Turn, draft: Draft, form: TurnProseForm) -> HttpResponse:
    game, leaks, cautions = turn.game, leaks_in(turn, draft), review.cautions(turn, draft)
    titles = _titles(game, draft)
    own = game.seats.filter(user=reader(request)).first()
    closed = game.turns.exclude(status__in=_UNRESOLVED).values_list("number", flat=True)
    waiting = None if turn.published_at else opening.waiting_after(draft)
    next_in_review = waiting and waiting.returns_to_review
    context = {
        "game": game,
        "turn": turn,
        "seat": own,
        "draft": draft,
        "ruling": turn.status == Turn.Status.REVIEW,
        "previous": None if turn.published_at else turn.drafts.filter(number=draft.number - 1).first(),
        "next_deadline": None if next_in_review else _next_deadline(draft, waiting),
        "next_in_review": next_in_review,
        "rulings": review.rulings(turn, draft),
        "form": form,
        "chronicle": "" if turn.published_at else kind_of(game).wording.chronicle(draft),
        "cautions": cautions,
        "leaks": [(form[leak.key].label, leak) for leak in leaks],
        "warned": review.warning_of(leaks, cautions),
        "reports": [
            (number, title, _report(turn, draft, int(number), own), form[number])
            for number, title in titles.items()
        ],
        "long": len(draft.log) > LONG_LOG,
        "requests": form.requests,
        "salts": [(titles.get(seat, seat), salt) for seat, salt in sorted((turn.salts or {}).items())],
        "can_reopen": undoing.can_reopen(turn),
        "can_take_back": undoing.can_take_back(game, turn),
    }
    return render(request, "gm/review.html", context | pager("turn", [game.slug], turn.number, closed))


def _next_deadline(draft: Draft, waiting: Turn | None) -> datetime | None:
    game = draft.turn.game
    if game.paused or not draft.next_phase:
        return None
    return deadlines.on_opening(game, waiting or Turn(phase_data=draft.next_phase), timezone.now())


def keeping_prose(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For the review's other buttons, which send its whole form: what is typed in it is saved first."""

    @wraps(view)
    def keeping(request: HttpRequest, slug: str, number: int, **parts: int | str) -> HttpResponse:
        if "prose-all" in request.POST:
            turn = get_object_or_404(refereed_game(request, slug).turns, number=number)
            latest = turn.drafts.order_by("number").last()
            if latest and (form := _saved_prose(request, turn, latest)).errors:
                return _review(request, turn, latest, form)
        return view(request, slug=slug, number=number, **parts)

    return keeping


def _saved_prose(request: HttpRequest, turn: Turn, draft: Draft) -> TurnProseForm:
    """The form that was sent. It has errors if it could not be saved."""
    form = TurnProseForm(with_chronicle(request.POST), turn, draft)
    try:
        if form.is_valid():
            save_prose(turn.game, turn.number, form.prose(), reader(request))
    except Conflict as conflict:
        form.add_error(None, str(conflict))
    return form


@button
@keeping_prose
def remove_ruling(request: HttpRequest, slug: str, number: int, draft: int, place: int) -> HttpResponse:
    game = refereed_game(request, slug)
    seen = get_object_or_404(Draft, turn__game=game, turn__number=number, number=draft)
    with showing_refusals(request, game):
        rulings.remove(seen, place, reader(request))
    return redirect("turn", slug, number)


@button
def publish(request: HttpRequest, slug: str, number: int, draft: int) -> HttpResponse:
    """Saves the GM's prose first, so that none is lost. `preview`, `chronicle` and `go` publish nothing."""
    game = refereed_game(request, slug)
    turn = get_object_or_404(game.turns, number=number)
    unseen, warned = "", False
    if latest := turn.drafts.order_by("number").last():
        form = _saved_prose(request, turn, latest)
        if form.errors:
            return _review(request, turn, latest, form)
        turn.refresh_from_db()
        leaks = leaks_in(turn, latest)
        warning = review.warning_of(leaks, review.cautions(turn, latest))
        warned = bool(warning) and warning == request.POST.get("warned")
        # Leaks that he has not been shown are for publishing to refuse.
        unseen = "" if turn.published_at else _unseen(turn, form, warned or bool(leaks) or not warning)
    if "go" in request.POST:
        address = request.POST["go"]
        if address.startswith("/") and url_has_allowed_host_and_scheme(address, None):
            return HttpResponseRedirect(address)
    elif "preview" in request.POST:
        messages.success(request, _("Saved."))
    elif "chronicle" in request.POST:
        messages.success(request, _("The chronicle is in your news. Edit it as you like, and then publish."))
    elif unseen:
        messages.error(request, unseen)
    else:
        with showing_refusals(request, game):
            publishing.publish(game, number, draft, reader(request), despite_leaks=warned)
            if game.by_message:
                messages.success(request, _("Published. Now send each player his turn sheet."))
                return redirect("round", slug)
            messages.success(request, _("Published. The players have their reports."))
            return redirect(game)
    return redirect("turn", slug, number)


def _unseen(turn: Turn, form: TurnProseForm, cautioned: bool) -> str:
    """Why the turn must wait, if its GM's page did not show something that he should know."""
    if any(text != turn.prose.get(key, "") for key, text in form.cleaned_data.items()):
        return _("Not yet published: the words were changed on another page. Read them first.")
    return "" if cautioned else _("Not yet published: some rulings or orders will not be carried out.")
