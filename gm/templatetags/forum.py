from django import template

from gm.games.standing import standing
from gm.web.forum import DIALECTS, messages

register = template.Library()
register.filter("standing", standing)


@register.simple_block_tag
def forum_texts(content: str, *markups: str) -> list[tuple[str, object, list[str]]]:
    """What it encloses in those markups, or else in all: each one's key, name and messages."""
    return [(key, DIALECTS[key].name, messages(content, key)) for key in markups or DIALECTS]
