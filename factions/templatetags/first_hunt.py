from django import template

from factions.web.player import guide
from factions.web.player.desk import Desk
from gm.contract.rules import Json
from gm.models import Turn

register = template.Library()


@register.simple_tag(takes_context=True)
def first_hunt(context: template.Context) -> Json:
    """What the guide shows. The host's pages have no desk of their own."""
    seat = context["seat"]
    desk = context.get("desk") or Desk(context["request"], seat, Turn.current(seat.game))
    return guide.context(desk) | {"desk": desk}
