"""The page on which any ruling is made."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from factions import KEY
from factions.rules.rulings.spelling import check_spelling
from factions.web.gm import evidence_forms, turn_forms, world_forms
from factions.web.gm.ruling_form import RulingContext, RulingForm
from factions.wording.refusals import word_problem
from factions.wording.rulings import word_ruling
from gm.contract.rules import Refused
from gm.games.permissions import reader, refereed_game
from gm.models import Draft, Turn
from gm.turns import rulings
from gm.turns.locking import Conflict
from gm.web.forms.fields import posted
from gm.web.forms.turns import ReasonForm
from gm.web.views.review import keeping_prose

FORMS: dict[str, type[RulingForm]] = {
    "order": turn_forms.OverruleForm,
    "cancel": turn_forms.CancelForm,
    "correct": turn_forms.CorrectForm,
    "faces": turn_forms.FacesForm,
    "initiative": turn_forms.InitiativeForm,
    "coins": world_forms.CoinsForm,
    "characters": world_forms.CharactersForm,
    "sponsors": world_forms.SponsorsForm,
    "notebook": world_forms.NotebookForm,
    "kill": world_forms.KillForm,
    "free": world_forms.FreeForm,
    "move": world_forms.MoveForm,
    "hand": world_forms.HandForm,
    "capture": world_forms.CaptureForm,
    "rename": world_forms.RenameForm,
    "crime": evidence_forms.CrimeForm,
    "lead": evidence_forms.LeadForm,
    "withhold": evidence_forms.WithholdForm,
    "reword": evidence_forms.RewordForm,
}
#: Rulings not listed here are reached from their line in the log. The set-up has no first group.
_MENU = (
    (gettext_lazy("The turn"), ("order", "initiative")),
    (
        gettext_lazy("Money and people"),
        ("coins", "characters", "sponsors", "kill", "free", "capture", "move", "rename"),
    ),
    (gettext_lazy("Notebooks and evidence"), ("notebook", "hand", "crime", "lead")),
)


def menu(turn: int) -> list[tuple[object, list[tuple[str, object]]]]:
    groups = _MENU if turn else _MENU[1:]
    return [(title, [(kind, FORMS[kind].title) for kind in kinds]) for title, kinds in groups]


def order_anchor(draft: Draft, faction: str, number: int) -> str:
    """The id of an order's row in the review, which is the same in every draft."""
    seat = next((each["seat"] for each in draft.standings if each["title"] == faction), 0)
    return f"order-{seat}-{number}"


@keeping_prose
def rule(request: HttpRequest, slug: str, number: int, draft: int, kind: str) -> HttpResponse:
    game = refereed_game(request, slug)
    seen = get_object_or_404(Draft, turn__game=game, turn__number=number, number=draft)
    if kind not in FORMS or (kind in _MENU[0][1] and not number):
        raise Http404
    if seen.turn.status != Turn.Status.REVIEW:
        messages.error(request, rulings.not_in_review())
        return redirect("turn", slug, number)
    form = FORMS[kind](posted(request), RulingContext(seen, request.GET))
    subject = form.subject()
    reason = ReasonForm(posted(request), initial={} if number else {"reason": _("The starting position")})
    told = request.POST.get("told", "")
    if all([form.filled().is_valid(), reason.is_valid()]) and (latest := seen.turn.draft()):
        if told != str(latest.number):
            told = str(latest.number)
            _tell_of_newer(form, latest)
        if not form.filled().errors and _make(request, form, reason):
            return _after_ruling(request, form, kind)
    context = {
        "game": game,
        "turn": seen.turn,
        "ruling": form,
        "subject": subject,
        "reason": reason,
        "told": told,
        "back": _way_back(form.context),
    }
    part = f"gm/{KEY}/ruling_{form.part}.html"
    return render(request, f"gm/{KEY}/ruling.html", context | {"form": form.filled(), "part": part})


def _tell_of_newer(form: RulingForm, latest: Draft) -> None:
    """After Back or from an old tab, a ruling would double or undo a like one that its page did not show."""
    content, shown = form.content(), form.context.draft.inputs["rulings"]
    like = form.replaces() or {key: content[key] for key in ("do", "faction", "was") if key in content}
    newer = [each for each in latest.inputs["rulings"] if each not in shown and each.items() >= like.items()]
    if newer and content not in newer:
        for each in newer:
            form.filled().add_error(
                None, _("Ruled since you opened this page: %(ruling)s") % {"ruling": word_ruling(each)}
            )
        form.filled().add_error(None, _("Yours is not made yet. If you still want it, send it again."))


def _after_ruling(request: HttpRequest, form: RulingForm, kind: str) -> HttpResponse:
    turn = form.context.draft.turn
    if "again" in request.POST and (latest := turn.draft()):
        messages.success(request, word_ruling(form.content()))
        return redirect(f"{KEY}-gm:ruling", turn.game.slug, turn.number, latest.number, kind)
    # A correction is made among the alerts, where the next one waits.
    return redirect(_way_back(form.context, to_order=kind != "correct"))


def _way_back(context: RulingContext, to_order: bool = True) -> str:
    """The review, at the order that the ruling concerns, or else at the list of rulings."""
    draft, at = context.draft, context.query.get("at")
    during = next((event["during"] for place, event in enumerate(draft.log) if str(place) == at), None)
    anchor = order_anchor(draft, during[0], during[1] + 1) if during and to_order else "rulings"
    return f"{reverse('turn', args=[draft.turn.game.slug, draft.turn.number])}#{anchor}"


def _make(request: HttpRequest, form: RulingForm, reason: forms.Form) -> bool:
    filled, why = form.filled(), reason.cleaned_data["reason"]
    try:
        check_spelling(form.content(), form.context.after)
        rulings.add(form.context.draft, form.content(), why, reader(request), form.replaces())
    except Conflict as conflict:
        filled.add_error(None, str(conflict))
    except Refused as refused:
        for problem in refused.problems:
            filled.add_error(form.field_at(problem.path), word_problem(problem))
    return not filled.errors
