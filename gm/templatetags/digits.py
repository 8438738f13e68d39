"""The digits that a page is written with."""

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from gm.models import Game
from gm.registry import kind_of
from gm.web.digits import games_page, in_persian

register = template.Library()


@register.simple_tag(takes_context=True)
def digits(context: template.Context) -> str:
    """A page that is about no one game may name a `kind`."""
    game = context.get("game")
    kind = kind_of(game) if isinstance(game, Game) else context.get("kind")
    return "persian" if get_language() == "fa" and kind and kind.pages.persian_digits else "latin"


@register.simple_block_tag(takes_context=True)
def in_digits(context: template.Context, content: SafeString) -> SafeString:
    if digits(context) == "latin":
        return content
    game, account = context.get("game"), getattr(context.get("user"), "username", "")
    return SafeString(games_page(content, game, account) if game else in_persian(content, [account]))
