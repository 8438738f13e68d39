"""Our own HTML, cut down to what a forum can show."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

_KINDS = {
    **dict.fromkeys(("p", "div", "section", "article", "details", "summary", "tr"), "p"),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading"),
    **{"strong": "b", "em": "i", "dl": "ul", "dt": "li"},
    **{tag: tag for tag in ("b", "i", "s", "a", "code", "time", "br", "hr", "pre", "blockquote", "ul", "li")},
}
_EMPTY = {"br", "hr", "input", "img", "wbr"}
_EMPHASIS = {"b", "i", "s"}
BLOCKS = {"p", "heading", "hr", "pre", "blockquote", "ul", "li"}


@dataclass
class Node:
    kind: str
    attrs: dict[str, str | None] = field(default_factory=dict)
    children: list["Node | str"] = field(default_factory=list)

    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text() for child in self.children)

    def add_text(self, text: str) -> None:
        # Joined, so that markup cannot be put together from pieces that are each harmless.
        if self.children and isinstance(self.children[-1], str):
            self.children[-1] += text
        else:
            self.children.append(text)


def parse(html: str) -> Node:
    parser = _Parser()
    parser.feed(html)
    parser.close()
    return parser.open[0]


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        #: For each open element, the node that takes its content.
        self.open = [Node("p")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        node, parent = Node(_KINDS.get(tag, ""), dict(attrs)), self.open[-1]
        if {"tag", "count"} & set((node.attrs.get("class") or "").split()):
            node.kind = "aside"
        # A term and its description make one line.
        if tag == "dd" and (terms := [each for each in parent.children if isinstance(each, Node)]):
            parent = terms[-1]
            parent.add_text(": ")
        # Markdown has no bold within bold.
        if node.kind in _EMPHASIS and any(each.kind == node.kind for each in self.open):
            node.kind = ""
        if node.kind:
            parent.children.append(node)
        elif tag in ("td", "th"):
            self.handle_data(" ")
        if tag not in _EMPTY:
            self.open.append(node if node.kind else parent)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _EMPTY and len(self.open) > 1:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].add_text(data)
