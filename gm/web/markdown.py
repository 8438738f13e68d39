"""People's prose as safe HTML, with the part of Markdown that cannot change what it says.

A full Markdown renumbers "4) … 8) …", eats the signs of "2*3*4", "- 5 coins" and "_Owl_", and is slow on a
text that is all brackets. Here whatever is not plainly markup stays as it was typed, and no pattern looks
past the next mark of its own kind. The text is escaped first, so every tag is one of those below. There are
no images, since loading one would tell its owner who is reading.
"""

import re
from html import escape

from django.utils.safestring import SafeString, mark_safe

_QUOTE_DEPTH = 3
# Before a number, "-", "#" and ">" are signs.
_BLOCK = re.compile(
    r"""^(?:
        ```(?P<code>[^`]*\n[^`]*)```[ ]*$
      | (?=&gt;[ ]+\S)(?P<quote>(?:&gt;(?:[ ](?![ ]*\d).*)?(?:\n|\Z))+)
      | (?P<list>(?:[-*][ ]+[^\s\d].*(?:\n|\Z))+)
      | (?P<level>\#{1,6})[ ]+(?P<heading>[^\s\d].*)
      | (?P<rule>-{3,}[ ]*$)
    )""",
    re.M | re.X,
)
_ADDRESS = r"(?:https?://|mailto:)[^\s()]+(?:\([^\s()]*\)[^\s()]*)?"
# A mark within a word or a number, or after a backslash, is a sign.
_INLINE = re.compile(
    rf"""(?=[`\[*~&])(?:
        (?<!`)(?P<ticks>`{{1,3}})(?!`)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)
      | &lt;(?P<bare>https?://(?:(?!&[lg]t;)\S)+)&gt;
      | \[(?P<label>[^\[\]\n]*[^\s\[\]])\]\((?P<address>{_ADDRESS})\)
      | (?<![\w\\*~])(?:
            \*\*\*(?P<both>[^\s*](?:[^*\n]*[^\s*])?)\*\*\*
          | \*\*(?P<strong>[^\s*](?:(?:[^*\n]|\*(?!\*))*[^\s*])?)\*\*
          | \*(?P<em>[^\s*](?:[^*\n]*[^\s*])?)\*
          | ~~(?P<s>[^\s~](?:[^~\n]*[^\s~])?)~~
        )(?![\w*~])
    )""",
    re.X,
)


def markdown(text: str) -> SafeString:
    return mark_safe(_blocks(escape("\n".join(text.splitlines())), _QUOTE_DEPTH))


def _blocks(text: str, depth: int) -> str:
    parts, start = [], 0
    for block in _BLOCK.finditer(text):
        parts += [_paragraphs(text[start : block.start()]), _block(block, depth)]
        start = block.end()
    return "".join([*parts, _paragraphs(text[start:])])


def _paragraphs(text: str) -> str:
    lines = "\n".join(line.strip() for line in _inline(text).split("\n")).strip()
    return "".join(f"<p>{each}</p>\n" for each in re.split("<br>\n(?:<br>\n)+", _broken(lines)) if each)


def _broken(lines: str) -> str:
    return lines.replace("\n", "<br>\n")


def _block(block: re.Match[str], depth: int) -> str:
    lines = block[0].rstrip("\n").split("\n")
    # With `dir`, bullets and bars stand where the text starts. The styles do the same for paragraphs.
    match block.lastgroup:
        case "code":
            return "<pre><code>" + block["code"].strip("\n") + "</code></pre>\n"
        case "quote" if depth:
            quoted = "\n".join(line.removeprefix("&gt;").removeprefix(" ") for line in lines)
            return f'<blockquote dir="auto">{_blocks(quoted, depth - 1)}</blockquote>\n'
        case "list":
            items = "".join(f"<li>{_inline(line[1:].strip())}</li>" for line in lines)
            return f'<ul dir="auto">{items}</ul>\n'
        case "heading":
            tag = f"h{len(block['level'])}"
            return f"<{tag}>{_inline(block['heading'])}</{tag}>\n"
        case "rule":
            return "<hr>\n"
    return _paragraphs(block[0])


def _inline(text: str) -> str:
    return _INLINE.sub(_span, text)


def _span(span: re.Match[str]) -> str:
    match tag := str(span.lastgroup):
        case "code":
            return f"<code>{span[tag]}</code>"
        case "address":
            return _link(span[tag], _inline(span["label"]))
        case "bare":
            return _link(span[tag], span[tag])
        case "both":
            return f"<strong><em>{_inline(span[tag])}</em></strong>"
    return f"<{tag}>{_inline(span[tag])}</{tag}>"


def _link(address: str, label: str) -> str:
    return f'<a href="{address}" rel="nofollow noopener noreferrer">{label}</a>'
