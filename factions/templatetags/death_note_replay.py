"""Faces and colours in the replay."""

import re
from html import unescape

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from factions.web.replay.figures import group_of, truly
from factions.wording import icons, terms
from factions.wording.story import Figure
from gm.models import Game
from gm.web import pictures

register = template.Library()
register.filter("truly", truly)
register.filter("group_of", group_of)

_NAMED = re.compile(r'<b class="(?:side|code)">([^<]*)</b>')


@register.filter
def in_colours(content: SafeString, game: Game) -> SafeString:
    """Gives each faction that a sentence names its colour and shape. Sentences are worded without a game."""
    titles = game.seat_numbers

    def coloured(named: re.Match[str]) -> str:
        title = unescape(named[1])
        return pictures.side(game, title) if title in titles else named[0]

    return SafeString(_NAMED.sub(coloured, content))


@register.simple_tag(takes_context=True)
def portrait(context: template.Context, figure: Figure, size: str = "") -> SafeString:
    classes = f"{size} {figure.frame} {pictures.tint(context['game'], figure.faction)}".split()
    return pictures.face(figure.code, " ".join(classes))


@register.simple_tag(takes_context=True)
def trade(context: template.Context, class_: str) -> SafeString:
    """A class's name after its icon."""
    icon = pictures.icon(icons.of_class(class_, context["classes"].get(class_)))
    return format_html("{}&nbsp;{}", icon, terms.class_name(class_))
