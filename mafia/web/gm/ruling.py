"""A foul, taking one off, and a disqualification. Each has a page that first says what will happen."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from gm.contract.limits import LARGEST
from gm.contract.rules import Json, Refused
from gm.games.permissions import reader, refereed_game
from gm.models import Draft, Game, Ruling, Turn, User
from gm.turns import rulings
from gm.turns.locking import Conflict, locked
from gm.web.forms.fields import posted
from gm.web.forms.turns import ReasonForm
from mafia import store
from mafia.rules.rulings import GRAVE, LAST_FOUL, MUTING_FOUL
from mafia.rules.state import State
from mafia.web.gm.truth import rulings_on
from mafia.wording.events import Narrator
from mafia.wording.refusals import word_problem, word_ruling
from mafia.wording.terms import OFFENCES


class RulingForm(ReasonForm):
    turn = forms.IntegerField(min_value=1, max_value=LARGEST, widget=forms.HiddenInput)
    #: The draft that the GM saw, if the turn was in review.
    draft = forms.IntegerField(min_value=1, max_value=LARGEST, required=False, widget=forms.HiddenInput)

    def details(self) -> Json:
        return {}

    def why(self) -> str:
        return str(self.cleaned_data["reason"])


def _offences() -> list[tuple[str, str]]:
    grave = _("%(offence)s (disqualifies)")
    return [(key, grave % {"offence": name} if key in GRAVE else str(name)) for key, name in OFFENCES.items()]


class FoulForm(RulingForm):
    offence = forms.ChoiceField(label=_("Offence"), choices=_offences, widget=forms.RadioSelect)
    reason = forms.CharField(
        label=_("Details, if any"),
        help_text=ReasonForm.base_fields["reason"].help_text,
        max_length=500,
        required=False,
    )
    field_order = ["offence"]

    def details(self) -> Json:
        return {"offence": self.cleaned_data["offence"]}

    def why(self) -> str:
        return super().why() or str(OFFENCES[self.cleaned_data["offence"]])


_FORMS = {"foul": FoulForm, "pardon": RulingForm, "disqualify": RulingForm}


def rule(request: HttpRequest, slug: str, seat: int, do: str) -> HttpResponse:
    game = refereed_game(request, slug)
    turn = Turn.current(game)
    draft = turn.draft()
    state = State.model_validate(draft.snapshot) if draft else store.load(game)
    if do not in _FORMS or seat not in state.players or not turn.number:
        raise Http404
    player, now = state.players[seat], {"turn": turn.number, "draft": draft.number if draft else ""}
    if request.method != "POST" and do not in rulings_on(state, player):
        return redirect(f"{game.kind_key}-gm:overview", slug)
    form = _FORMS[do](posted(request), initial=now)
    if form.is_valid() and _make(game, form, {"do": do, "seat": seat} | form.details(), reader(request)):
        if turn.publishes_itself:
            return redirect(f"{game.kind_key}-gm:overview", slug)
        return redirect("turn", slug, form.cleaned_data["turn"])
    if form.non_field_errors():
        # The GM has now been told, so what he typed stands for the game as this page shows it.
        form.data = request.POST.dict() | now
    context = {
        "game": game,
        "turn": turn,
        "form": form,
        "do": do,
        "who": Narrator.of(state).who(seat),
        "player": player,
        "mutes": player.fouls + 1 == MUTING_FOUL and not player.exit,
        "removes": player.fouls + 1 == LAST_FOUL,
    }
    return render(request, "gm/mafia/ruling.html", context)


def _make(game: Game, form: RulingForm, content: Json, by: User) -> bool:
    number, draft = form.cleaned_data["turn"], form.cleaned_data["draft"]
    # The draft tells a second foul of the same kind from the same form sent twice.
    seen = get_object_or_404(Draft, turn__game=game, turn__number=number, number=draft) if draft else None
    try:
        with locked(game.pk):
            _check_seen(game, number, seen, content, form.why())
            if seen:
                rulings.add(seen, content, form.why(), by)
            else:
                rulings.interrupt(game, number, content, form.why(), by)
    except Conflict as conflict:
        form.add_error(None, str(conflict))
    except Refused as refused:
        form.add_error(None, word_problem(refused.problems[0]))
    return not form.errors


def _check_seen(game: Game, number: int, seen: Draft | None, content: Json, reason: str) -> None:
    """Back, a change and Save would otherwise give the seat a second foul, not a corrected one."""
    shown = list(seen.inputs["rulings"]) if seen else []
    for made in Ruling.objects.filter(turn__game=game, turn__number=number, content__seat=content["seat"]):
        if made.content in shown:
            shown.remove(made.content)
        elif (made.content, made.reason) != (content, reason):
            told = _("Ruled since you opened this page: %(ruling)s") % {"ruling": word_ruling(made.content)}
            again = _("Yours is not made yet. If you still want it, send it again.")
            raise Conflict("stale", f"{told} {again}")
