"""A message as words and signs, without the markup, numbering and time stamps around them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from factions.text.vocabulary import COMMA, STOP, normal

_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:\ ?[AaPp][Mm])?"
_WHEN = rf"[\d./,\ -]{{0,14}}{_TIME}[\d./,\ -]{{0,14}}"
_LETTER = r"(?:[^\W\d_]|[\u0300\u0301\u200c\u00ad])"
#: Inside quotes, a doubled closing mark stands for itself.
_PAIRS = ("«»", "“”", "„“", '""')
_QUOTED = "|".join(f"{a}(?:[^{b}\\n]|{b}{b}){{1,300}}{b}" for a, b in map(tuple, _PAIRS))
_PARTS = {
    "struck": r"(?is:\[(?P<tag>s|strike|del)\].*?(?:\[/(?P=tag)\]|\Z)|<s>.*?(?:</s>|\Z))"
    r"|~~[^~]{1,500}~~|~[^~\n]{4,300}~",
    "cited": r"(?is:\[quote\b[^\]\n]{0,200}\].*?(?:\[/quote\]|\Z))|^[ \t]{0,8}>[^\n]*",
    "stamp": rf"^[ \t]{{0,8}}(?:\[{_WHEN}\]|{_WHEN}\ )(?:[^:\n]{{1,32}}:)?"
    rf"|^[^\n:\[(]{{1,32}}[\[(]{_WHEN}[\])]:?"
    rf"|^[ \t]{{0,8}}(?:[№#]?\d{{1,4}}|[IVX]{{1,5}}|[a-zа-я])[.)/](?!\d\d:)"
    r"|^[ \t]{0,8}[-–—]\ ",
    "item": r"(?i:\[(?:\*|/?(?:li|tr|br))\])",
    "cell": r"(?i:\[/t[dh]\])",
    "markup": r"(?i:\[/?(?:[biu]|color|size|font|spoiler|private|hide|url|link|img|code|pre|list"
    r"|ul|ol|table|t[dh]|center|left|right|head|tab|quote|h\d)(?:[= ][^\]\n]{0,200})?\]|</?[a-z]{1,6}>|https?://\S+)"
    rf"|{_TIME}|\d{{1,2}}\.\d\d\.\d{{2,4}}|\b\d{{1,3}}(?:[dдкk]\d{{0,2}}|st|nd|rd|th|-[йя])\b",
    "literal": f"=(?:{_QUOTED})",
    "quoted": _QUOTED,
    "times": r"(?<![^\W\d])[xх×*]\ ?\d{1,3}(?!\w)|\d{1,3}\ ?[xх×](?!\w)",
    "number": r"\d{1,9}(?:-(?:х|ро|е)(?!\w))?",
    "word": rf"{_LETTER}+(?:['’ʼ`]{_LETTER}+)*",
    "line": r"\n",
    "leader": r"\ \.{2,}\ |\ …+\ |\.{4,}|_{2,}|;(?=\S)",
    "break": r"/{2,}|\|{2,}",
    "slash": r"/",
    "semicolon": r"[;؛]",
    "question": r"[?؟]",
    "stop": r"[!…]|\.(?!\ ?[—–,:])",
    "comma": r"[,،\U0001f300-\U0001faff\u2600-\u2704]",
    "plus": r"[+&]",
    "open": r"[(\[]",
    "close": r"[)\]]",
    "dash": r"[—–:|=→⇒➡>\t]|(?<!\w)-|-(?!\w)",
}
_LEXER = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _PARTS.items()), re.MULTILINE)
_WORDS = re.compile(f"{_PARTS['word']}|\\d+")
_KEYS = {"semicolon": STOP, "line": STOP, "question": STOP, "stop": STOP, "comma": COMMA, "plus": "plus"}


class Lexeme(NamedTuple):
    #: One of the names in `_PARTS`.
    kind: str
    start: int
    end: int
    #: What it is looked up by; for a quotation, what is between the marks.
    key: str


def words_of(name: str) -> list[str]:
    return [normal(word) for word in _WORDS.findall(name)]


def lex(text: str, start: int, end: int) -> Iterator[Lexeme]:
    depth = 0
    for found in _LEXER.finditer(text, start, end):
        kind, shown = found.lastgroup or "", found[0]
        kind = {"item": "line", "cell": "dash", "leader": "dash", "break": "stop"}.get(kind, kind)
        # A bracket that closes nothing ends a number in a list, or is a smile.
        if kind == "close" and not depth:
            kind = "stop"
        depth = 0 if kind == "line" else depth + (kind == "open") - (kind == "close")
        if kind not in ("markup", "stamp"):
            yield Lexeme(kind, found.start(), found.end(), _key(kind, shown))


def _key(kind: str, shown: str) -> str:
    if kind in ("literal", "quoted"):
        return shown.removeprefix("=")[1:-1].replace(shown[-1] * 2, shown[-1])
    if kind in ("number", "times"):
        return normal("".join(filter(str.isdecimal, shown)))
    return normal(shown) or kind if kind == "word" else _KEYS.get(kind, f"<{kind}>")


def quote(text: str, marks: str = "«»") -> str:
    return marks[0] + text.replace(marks[1], marks[1] * 2) + marks[1]
