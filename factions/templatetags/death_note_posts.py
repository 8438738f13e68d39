"""This game's side of the texts that are copied out of the site."""

from django import template

from factions.web.player.desk import Desk
from factions.web.turn_sheet import TurnSheet

register = template.Library()


@register.simple_tag(takes_context=True)
def turn_sheet(context: template.Context) -> TurnSheet:
    return TurnSheet(Desk(context["request"], context["seat"], context["turn"]))
