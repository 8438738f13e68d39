"""Writing a tree in each markup. All of its text is escaped, whoever wrote it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import groupby
from textwrap import indent
from urllib.parse import quote

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from gm.contract.limits import MAX_FORUM_PART, MAX_MARKDOWN_PART, MAX_TEXT_PART
from gm.web.forum.tree import BLOCKS, Node
from gm.wording.moments import word_offset

_ADDRESS = re.compile("https?://|mailto:", re.I)


def _is_block(child: Node | str) -> bool:
    return isinstance(child, Node) and child.kind in BLOCKS


def _spaced(text: str) -> str:
    return re.sub(r"[^\S\xa0]+", " ", text)


def _around(text: str, before: str, after: str) -> str:
    """Marks around a text, with the spaces at its ends left outside, as Markdown needs."""
    core = text.strip()
    return text.replace(core, before + core + after, 1) if core else text


class Dialect(ABC):
    name: StrOrPromise
    #: The longest message, in UTF-16 units.
    longest: int
    emphasis: Mapping[str, tuple[str, str]]
    rule = "— — —"
    gap = "\n\n"

    def blocks(self, node: Node, gap: str = "") -> str:
        return (gap or self.gap).join(filter(None, self._parts(node)))

    def privately(self, text: str, reader: str) -> str:
        """The text for that reader alone, in a markup that can say so."""
        return text

    def _parts(self, node: Node) -> Iterator[str]:
        for is_block, run in groupby(node.children, _is_block):
            if is_block:
                yield from (self._block(child) for child in run if isinstance(child, Node))
            elif lines := self._lines(Node("p", children=list(run))):
                yield self.paragraph(lines)

    def _block(self, node: Node) -> str:
        match node.kind:
            case "heading":
                text = " ".join(self._lines(node, plain="b"))
                return text and self.heading(text)
            case "ul":
                return self.list_([child for child in node.children if isinstance(child, Node)])
            case "blockquote":
                return self.quotation(self.blocks(node))
            case "pre":
                return self.listing(node.text().rstrip("\n"))
            case "hr":
                return self.rule
        return self.blocks(node)

    def _lines(self, node: Node, plain: str = "") -> list[str]:
        lines = (re.sub(" +", " ", line).strip() for line in self._inside(node, plain).split("\n"))
        return [line for line in lines if line]

    def _inside(self, node: Node, plain: str) -> str:
        return "".join(self._inline(child, plain) for child in node.children)

    def _inline(self, node: Node | str, plain: str) -> str:
        """`plain` is an emphasis to leave out."""
        if isinstance(node, str):
            return self.escape(_spaced(node))
        if node.kind == "br":
            return "\n"
        if node.kind == "code":
            return self.code(_spaced(node.text()))
        text, address = self._inside(node, plain), node.attrs.get("href") or ""
        if node.kind == "aside":
            return _around(text, "(", ")")
        # Whoever reads a copy may be in another zone than he who made it.
        if node.kind == "time" and "data-device-zone" not in node.attrs:
            return f"{text} {word_offset(datetime.fromisoformat(node.attrs['datetime'] or ''))}"
        if node.kind in self.emphasis and node.kind != plain:
            return _around(text, *self.emphasis[node.kind])
        # A link within the site would lead nowhere from a forum.
        if _ADDRESS.match(address):
            address = quote(address, safe="%/:?#@&=+,;!$~")
            return _around(text if text.strip() else self.escape(address), *self.link(address))
        return text

    @abstractmethod
    def escape(self, text: str) -> str: ...

    def code(self, text: str) -> str:
        # BBCode's [code] would start a new block.
        return self.escape(text)

    @abstractmethod
    def link(self, address: str) -> tuple[str, str]: ...

    def paragraph(self, lines: list[str]) -> str:
        return "\n".join(lines)

    @abstractmethod
    def heading(self, text: str) -> str: ...

    @abstractmethod
    def list_(self, items: list[Node]) -> str: ...

    @abstractmethod
    def quotation(self, text: str) -> str: ...

    @abstractmethod
    def listing(self, text: str) -> str: ...


class Plain(Dialect):
    name = _("Plain text")
    longest = MAX_TEXT_PART
    emphasis: Mapping[str, tuple[str, str]] = {"s": ("~~", "~~")}
    gap = "\n"

    def escape(self, text: str) -> str:
        return text

    def link(self, address: str) -> tuple[str, str]:
        return "", f" ({address})"

    def heading(self, text: str) -> str:
        return f"\n■ {text}"

    def list_(self, items: list[Node]) -> str:
        return "\n".join("• " + self.blocks(item) for item in items)

    def quotation(self, text: str) -> str:
        return indent(text, "> ")

    def listing(self, text: str) -> str:
        return f"\n{text}\n"


class BBCode(Dialect):
    name = "BBCode"
    longest = MAX_FORUM_PART
    emphasis = {tag: (f"[{tag}]", f"[/{tag}]") for tag in "bis"}

    def escape(self, text: str) -> str:
        """Full-width brackets, since no true escape works on every forum.

        phpBB and MyBB have no [noparse] or [plain], XenForo strips a zero-width space from a post, and
        only some forums decode "&#91;". For the sake of those, it is defused too.
        """
        return text.replace("[", "［").replace("]", "］").replace("&#", "＆#")

    def link(self, address: str) -> tuple[str, str]:
        if address.lower().startswith("mailto:"):
            return f"[email={address.partition(':')[2].partition('?')[0]}]", "[/email]"
        return f"[url={address}]", "[/url]"

    def heading(self, text: str) -> str:
        # [size] counts in per cent on one forum and from 1 to 7 on another.
        return f"[b][u]{text}[/u][/b]"

    def list_(self, items: list[Node]) -> str:
        return "\n".join(["[list]", *("[*]" + self.blocks(item, "\n") for item in items), "[/list]"])

    def quotation(self, text: str) -> str:
        return f"[quote]{text}[/quote]"

    def listing(self, text: str) -> str:
        return f"[code]{self.escape(text)}[/code]"


class DungeonMaster(BBCode):
    """The markup of a post in a game's room on DungeonMaster.ru, which has no [list], [url] or [email]."""

    name = "DungeonMaster.ru"
    #: In a name these could end the tag, or add a second reader.
    _IN_A_NAME = str.maketrans("\"'<>,;=", "＂＇＜＞，；＝")

    def privately(self, text: str, reader: str) -> str:
        name = self.escape(" ".join(reader.split())).translate(self._IN_A_NAME)
        return f"[private={name}]{text}[/private]"

    def link(self, address: str) -> tuple[str, str]:
        return f"[link={address}]", "[/link]"

    def list_(self, items: list[Node]) -> str:
        # That site turns every new line into a break, which between two items would be an empty row.
        return "".join(["[ul]", *("[li]" + self.blocks(item, "\n") + "[/li]" for item in items), "[/ul]"])


class Markdown(Dialect):
    name = "Markdown"
    longest = MAX_MARKDOWN_PART
    emphasis = {"b": ("**", "**"), "i": ("*", "*"), "s": ("~~", "~~")}
    rule = "___"
    _MARKUP = re.compile(
        r"""[\\`*\[\]<>~|]
        | (?<![^\W_])_ | _(?![^\W_])  # inside a word it is none, and escaping it would break a bare address
        | &(?=\#?\w+;)                # an entity
        | (?<!\S)\#                   # either end of a heading
        | !$                          # before a link it would make an image
        """,
        re.X,
    )

    def escape(self, text: str) -> str:
        # @everyone and @here would call a whole Discord server.
        return self._MARKUP.sub(r"\\\g<0>", re.sub("@(?=everyone|here)", "＠", text))

    def code(self, text: str) -> str:
        fence, pad = self._fence(text, 1), " " if "`" in text else ""
        return fence + pad + text + pad + fence

    def link(self, address: str) -> tuple[str, str]:
        return "[", f"]({address})"

    def paragraph(self, lines: list[str]) -> str:
        # At the start of a line these would begin a list, or underline a heading.
        return "  \n".join(re.sub(r"^(?=[-+=])|^\d+(?=[.)])", r"\g<0>\\", line) for line in lines)

    def heading(self, text: str) -> str:
        return f"### {text}"

    def list_(self, items: list[Node]) -> str:
        return "\n".join("- " + indent(self.blocks(item), "  ").lstrip(" ") for item in items)

    def quotation(self, text: str) -> str:
        return "\n".join(f"> {line}" for line in text.split("\n"))

    def listing(self, text: str) -> str:
        fence = self._fence(text, 3)
        return f"{fence}\n{text}\n{fence}"

    def _fence(self, text: str, least: int) -> str:
        return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
