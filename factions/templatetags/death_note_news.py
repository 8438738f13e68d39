from collections.abc import Sequence

from django import template

from factions.wording.events import word_event
from factions.wording.text import Line
from gm.contract import Json

register = template.Library()


@register.filter
def public_lines(log: Sequence[Json]) -> list[Line]:
    """What every report of the turn begins with."""
    return [word_event(event["code"], event["data"]) for event in log if event["public"]]
