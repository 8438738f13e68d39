from django import template

from gm.web import forum

register = template.Library()


@register.simple_block_tag
def forum_texts(content: str) -> dict[str, str]:
    """What it encloses, in each forum markup."""
    return forum.texts(content)
