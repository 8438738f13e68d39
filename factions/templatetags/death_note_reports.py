"""A faction's report, and the step that follows from its headline."""

from django import template

from factions.advice.cases import Casebook
from factions.web.player.desk import Desk
from factions.web.player.steps import Step, Steps
from factions.wording.briefing import briefing
from factions.wording.headlines import Headline, headline
from gm.models import Turn

register = template.Library()
register.filter("briefing", briefing)
register.filter("headline", headline)


@register.simple_tag(takes_context=True)
def step_after(context: template.Context, top: Headline) -> Step | None:
    subject, seat = top.subject, context["seat"]
    if subject.drawer == "note" or seat.out:
        return None
    desk = Desk(context["request"], seat, Turn.current(seat.game))
    if not desk.may_send:
        return None
    steps = Steps(desk).among(Casebook(desk.view, desk.dossier).orders_about(subject.drawer, subject.code))
    return min(steps, key=lambda step: not step.ordered, default=None)
