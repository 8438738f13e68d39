"""A part of a page as text for a forum. It is made from the page's own HTML, so the two cannot differ."""

from gm.games.derived import remembered
from gm.web.forum.dialects import BBCode, Dialect, DungeonMaster, Markdown, Plain
from gm.web.forum.splitting import split, units
from gm.web.forum.tree import Node, parse

DIALECTS: dict[str, Dialect] = {
    "text": Plain(),
    "markdown": Markdown(),
    "bbcode": BBCode(),
    "dm": DungeonMaster(),
}


def messages(html: str, markup: str, reader: str | None = None) -> list[str]:
    """The text in as few messages as fit, numbered if there are several. With `reader`, for him alone."""
    return remembered(("messages", html, markup, reader), lambda: _cut(parse(html), DIALECTS[markup], reader))


def _cut(tree: Node, dialect: Dialect, reader: str | None) -> list[str]:
    def message(node: Node, number: str = "") -> str:
        text = dialect.gap.join(filter(None, [number, dialect.blocks(node).strip("\n")]))
        return text if reader is None else dialect.privately(text, reader)

    if units(whole := message(tree)) <= dialect.longest:
        return [whole]
    pieces = split(tree, lambda node: units(message(node, "(999/999)")) <= dialect.longest)
    return [message(piece, f"({number}/{len(pieces)})") for number, piece in enumerate(pieces, 1)]
