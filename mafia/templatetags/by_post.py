"""Lets the host's pages show these games' data: they pass it to a template of ours, which words it here."""

from collections.abc import Sequence

from django import forms, template
from django.utils.translation import gettext as _

from gm.contract.rules import Json
from gm.models import Draft, Game, Seat
from gm.registry import kind_of
from mafia import store
from mafia.rules.roles import SEATS
from mafia.rules.shapes import SHAPES
from mafia.rules.state import State
from mafia.templatetags.protocol import amount
from mafia.web.gm import truth
from mafia.web.gm.settings import MafiaSettings
from mafia.web.player.desk import Desk
from mafia.web.player.turn_sheet import turn_sheet
from mafia.wording import terms
from mafia.wording.events import Line, Narrator

register = template.Library()
register.simple_tag(terms.role_icon)


@register.simple_tag
def narrator_of(game: Game, draft: Draft | None = None) -> Narrator:
    """With a draft, the narrator knows the names even before the deal is published."""
    return Narrator.of(State.model_validate(draft.snapshot) if draft else store.load(game))


@register.simple_tag(takes_context=True, name="turn_sheet")
def sheet_of_seat(context: template.Context) -> Json:
    return turn_sheet(Desk(context["request"], context["seat"], context["turn"]))


@register.filter
def told_by(events: Sequence[Json], narrator: Narrator) -> list[Line]:
    return narrator.lines(events)


@register.filter
def public(events: Sequence[Json]) -> list[Json]:
    return [event for event in events if event["to"] == "all"]


@register.filter
def not_in(events: Sequence[Json], others: Sequence[Json]) -> list[Json]:
    return [event for event in events if event not in others]


@register.filter
def choices(content: Json, narrator: Narrator) -> list[str]:
    """All of a submission but its speech."""
    return [narrator.choice(key, content[key]) for key in SHAPES if key in content]


@register.filter
def true_rows(draft: Draft) -> list[truth.Row]:
    return truth.rows(State.model_validate(draft.snapshot))


@register.filter
def next_phase(draft: Draft) -> str:
    if draft.next_phase:
        return terms.word_phase(draft.next_phase["name"])
    return str(terms.WINNERS[draft.snapshot["winner"]])


@register.filter
def result(game: Game) -> str:
    """Who won a game that is over."""
    return str(terms.WINNERS[store.load(game).winner or "draw"])


@register.filter
def line_ups(game: Game) -> list[tuple[int, list[str]]]:
    """The cards in the order of the deal: for each number of seats, or once dealt for this game's."""
    state = store.load(game)
    sizes = [len(state.players)] if state.players else SEATS[state.variant]
    return [(size, list(map(Narrator.of(state).role, state.cards(size)))) for size in sizes]


@register.filter
def settings_in_words(game: Game) -> list[tuple[str, str]]:
    form = kind_of(game).pages.settings_form(None, game.settings, True)
    assert isinstance(form, MafiaSettings)
    return [(str(field.label), _value(field)) for field in [*form.in_force(game), *form.point_fields]]


def _value(field: forms.BoundField) -> str:
    if isinstance(field.field, forms.ChoiceField):
        return next(str(each.choice_label) for each in field.subwidgets if each.data["selected"])
    if isinstance(field.initial, bool):
        return _("yes") if field.initial else _("no")
    if isinstance(field.field, forms.DecimalField):
        return amount(float(field.initial))
    return _("no") if field.initial == 0 else str(field.initial)


@register.filter
def name_at_table(seat: Seat) -> str:
    return seat.title.removeprefix(f"{seat.number}. ")
