"""A faction's report, and the step that follows from its headline."""

from django import template

from factions.advice.cases import Casebook
from factions.web.player import guide
from factions.web.player.desk import Desk
from factions.web.player.steps import Step, Steps
from factions.web.rescues import own_codes
from factions.wording.briefing import Briefing, briefing
from factions.wording.headlines import Headline, headline
from gm.models import Report, Turn

register = template.Library()
register.filter("headline", headline)


@register.filter("briefing")
def briefing_of(report: Report, faction: str) -> Briefing:
    told = (event["data"] for event in report.events if event["code"] == "order")
    unfought = any(each["order"]["do"] == "attack" and each["status"] != "done" for each in told)
    return briefing(report.events, own_codes(report.turn.game, faction) if unfought else ())


@register.simple_tag(takes_context=True)
def step_after(context: template.Context, top: Headline) -> Step | None:
    subject, seat = top.subject, context["seat"]
    if subject.drawer == "note" or seat.out:
        return None
    desk = Desk(context["request"], seat, Turn.current(seat.game))
    if not desk.may_send or guide.leads(desk):
        return None
    steps = Steps(desk).among(Casebook(desk.view, desk.dossier).orders_about(subject.drawer, subject.code))
    return min(steps, key=lambda step: not step.ordered, default=None)
