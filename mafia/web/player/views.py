"""A seat's pages: the lobby, the game with this phase's form, and earlier days."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from gm.contract.rules import Json, Problem
from gm.games.seat_status import places
from mafia import store
from mafia.rules.roles import SPORT
from mafia.rules.sport.points import scores
from mafia.web.player.card import card
from mafia.web.player.desk import Desk, too_late
from mafia.web.player.forms import MoveForm, NameForm, as_fields
from mafia.web.player.questions import QuestionBuilder
from mafia.web.player.seating import seat_tiles
from mafia.web.player.thread import chapters
from mafia.web.reloading import until_published
from mafia.web.results import best
from mafia.wording import phases, terms
from mafia.wording.refusals import word_problem


def desk_page(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.open(request, slug, seat)
    return until_published(_page(desk), desk.turn, desk.address("desk"))


def orders(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    """Takes the form of any phase."""
    desk = Desk.open(request, slug, seat)
    if request.method != "POST":
        return redirect(desk.address("desk") + "#move")
    form = MoveForm(request.POST) if desk.posted.cleaned_data["turn"] else NameForm(request.POST)
    if form.is_valid() and desk.save(form, form.content(), _place, ready=True):
        own_page = desk.address("desk") + "#move"
        return redirect("round", slug) if desk.seat.through_gm else redirect(own_page)
    # The turn may have closed, or a seat been nominated, while this was being saved.
    desk = Desk.open(request, slug, seat)
    if isinstance(form, MoveForm) != bool(desk.view.role):
        messages.error(request, too_late())
    return _page(desk, form)


def _page(desk: Desk, sent: NameForm | MoveForm | None = None) -> HttpResponse:
    if desk.view.role:
        # A correction can turn a post back into a saved speech, which the deadline would publish.
        speech = desk.saved.content.get("speech", "") if desk.saved else ""
        return _game(desk, sent if isinstance(sent, MoveForm) else MoveForm(None, speech))
    name = desk.saved.content.get("name") if desk.saved else desk.seat.player
    return _lobby(desk, sent if isinstance(sent, NameForm) else NameForm(initial={"name": name}))


def _place(problem: Problem) -> tuple[str, str]:
    return str(problem.path[0]) if problem.path else "", word_problem(problem)


def day(request: HttpRequest, slug: str, seat: int, number: int) -> HttpResponse:
    desk = Desk.open(request, slug, seat)
    if not desk.view.role or number > desk.view.day:
        raise Http404
    context = {"shown_day": number, "chapters": chapters(desk, (number, False), (number, True))}
    return desk.render("day", context | {"title": terms.word_time(number, False), "days": _days(desk)})


def _days(desk: Desk) -> list[tuple[int, str]]:
    return [(number, terms.word_time(number, False)) for number in range(desk.view.day + 1)]


def _lobby(desk: Desk, form: NameForm) -> HttpResponse:
    context = {"form": form, "stamp": desk.stamp_for(form), "places": places(desk.seat.game, desk.turn)}
    return desk.render("lobby", context | {"unsent": desk.request.POST.get("speech")})


def _game(desk: Desk, form: MoveForm) -> HttpResponse:
    view = desk.view
    context = {
        "view": view,
        "about": phases.about(view),
        "card": card(desk),
        "seat_tiles": seat_tiles(desk),
        "chapters": chapters(desk, (view.day - 1, True), (view.day, True)),
        "days": _days(desk)[:-1],
        "speakers": desk.narrator.all(seat for seat in view.speakers if seat not in desk.posts),
        "candidates": desk.narrator.all(view.candidates),
        "decider": view.decider and view.decider != view.seat and desk.narrator.who(view.decider),
    }
    return desk.render("game", context | _move(desk, form) | (_ending(desk) if view.winner else {}))


def _move(desk: Desk, form: MoveForm) -> Json:
    """What was typed always comes back. What was picked does only for the phase that it was meant for."""
    view, sent = desk.view, desk.request.POST
    same = form.is_bound and desk.in_the_same_phase
    picked = dict(sent.lists()) if same else as_fields(desk.saved.content if desk.saved else {})
    confirmed = bool(desk.saved and desk.saved.ready)
    questions = list(
        QuestionBuilder(view, desk.narrator, picked, form.errors if same else {}, confirmed).questions()
    )
    speaks = desk.has_the_move and "speech" in view.options and view.seat not in view.muted
    shown = [*(each.name for each in questions if desk.has_the_move), *(["speech"] if speaks else [])]
    elsewhere = [message for name, its in form.errors.items() if name not in shown for message in its]
    return {
        "form": form,
        "stamp": desk.stamp_for(form) if same else desk.stamp,
        "questions": questions,
        "speaks": speaks,
        "unsent": "" if speaks else sent.get("speech"),
        "refusals": elsewhere if same else [too_late()],
        # The key outlasts a ruling, which would otherwise cost the player his unsent text.
        "draft_key": f"{desk.turn.phase.name} {desk.seat.submissions.exclude(public={}).count()}",
    }


def _ending(desk: Desk) -> Json:
    """The only part of a seat's pages that reads the state, all of which is public by now."""
    game = desk.seat.game
    best_player = best.named(game)
    points = scores(store.load(game), best_player) if desk.view.variant == SPORT else {}
    return {
        "best_player": best_player,
        "scores": [(tile, points.get(tile.seen.seat)) for tile in seat_tiles(desk)],
        "scored": bool(points),
    }
