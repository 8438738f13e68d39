"""For the few places where the host's own words do not suit every game."""

from django import template

from gm.models import Game
from gm.templatetags.pages import part

register = template.Library()


@register.filter
def in_phases(game: Game) -> bool:
    """Whether its turns are named phases, in which players speak and vote rather than give orders."""
    return game.kind.word_phase is not None


@register.filter
def has_bots(game: Game) -> bool:
    """A template cannot ask this itself: it would call the bot."""
    return game.kind.bot is not None


@register.filter
def own_or_hosts(game: Game, name: str) -> list[str]:
    """For `include`: the game's own version of a part, and else the host's."""
    return [part(game, name), f"{name}.html"]
