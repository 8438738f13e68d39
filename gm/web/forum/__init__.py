"""A part of a page as text for a forum. It is made from the page's own HTML, so the two cannot differ."""

from gm.web.forum.dialects import BBCode, Markdown
from gm.web.forum.tree import parse


def texts(html: str) -> dict[str, str]:
    """The text in each markup, by the markup's name."""
    tree = parse(html)
    return {dialect.name: dialect.blocks(tree) for dialect in (BBCode(), Markdown())}
