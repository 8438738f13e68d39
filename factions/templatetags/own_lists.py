from django import template

from factions.moving_in.saving import positions
from factions.own_lists import changing
from factions.wording import own_lists as words
from factions.wording.text import Line
from gm.models import Draft, Game

register = template.Library()


@register.filter
def list_warnings(game: Game) -> list[str]:
    stocks = changing.stocks(game) if not game.over and changing.ever_had(game) else []
    return [text for stock in stocks for _code, text in words.warnings(stock)]


@register.filter
def lacks_lists(game: Game) -> bool:
    """Whether it was moved in, so that made-up codes would stand out among its own."""
    return not game.over and positions(game).exists() and not changing.ever_had(game)


@register.filter
def ran_out(draft: Draft) -> list[Line]:
    return list(map(words.word_ran_out, changing.ran_out(draft)))
