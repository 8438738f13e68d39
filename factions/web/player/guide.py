"""The guide of the first hunt, on each of its player's pages, and its button."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from factions.advice.guide import case_of, next_step, with_step
from factions.web.player.desk import Desk
from factions.wording.guide import advise
from factions.wording.refusals import word_problem
from gm.accounts import link_tokens
from gm.contract.rules import Json, Refused
from gm.turns.locking import Conflict
from gm.web.views.practice import to_report


def leads(desk: Desk) -> bool:
    """Whether the guide has a next step, with which nothing else should compete."""
    return desk.seat.game.guided and next_step(desk.view, case_of(desk.view, desk.dossier)) is not None


def context(desk: Desk) -> Json:
    case = case_of(desk.view, desk.dossier)
    step = next_step(desk.view, case)
    if desk.seat.game.over or step is None:
        return {"case": case, "ended": True, "form_key": link_tokens.new()}
    last_turn = desk.reports.get(desk.turn.number - 1, [])
    tried = step.is_in([event["data"]["order"] for event in last_turn if event["code"] == "order"])
    return {
        "case": case,
        "step": step,
        "advice": advise(case, step, tried),
        "given": step.is_in(desk.plan["orders"]),
        "replaces": with_step(desk.view, case, step, desk.plan)[1],
    }


def follow(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    """Add the next step to the orders, or play the turn with the orders as they are."""
    desk = Desk.in_play(request, slug, seat)
    if not desk.seat.game.guided:
        raise Http404
    if request.method != "POST":
        return redirect(desk.seat)
    plan, playing, number = desk.plan_seen(), "play" in request.POST, desk.posted.cleaned_data["turn"]
    case = case_of(desk.view, desk.dossier)
    if not playing and number == desk.turn.number and (step := next_step(desk.view, case)):
        plan["orders"] = with_step(desk.view, case, step, plan)[0]
    try:
        desk.send(plan, ready=playing)
    except Conflict as conflict:
        messages.error(request, str(conflict))
    except Refused as refused:
        messages.error(request, " ".join(map(word_problem, refused.problems)))
    else:
        if playing:
            return to_report(desk.seat, number)
    return redirect(desk.address("orders"))
