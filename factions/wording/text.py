"""The lines of a report, and the codes in them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Literal

from django.utils.safestring import SafeString

from gm.wording.signs import comma
from gm.wording.text import say

Tone = Literal["", "good", "bad"]


@dataclass(frozen=True)
class Line:
    text: SafeString
    tone: Tone = ""
    faces: Sequence[int] = ()
    #: A short tag after the text, such as "confirmed".
    mark: str = ""
    #: In the GM's review, who is told.
    audience: str = ""
    #: In the GM's review, the kind of ruling that the line allows, and its event's place in the log.
    ruling: tuple[str, int] | None = field(default=None, compare=False)


def code(text: object) -> SafeString:
    """A code, a name or a faction, set off from the sentence around it."""
    # A long page has thousands, and `format_html` takes five times as long.
    return SafeString(f'<b class="code">{escape(str(text))}</b>')


def codes(texts: Iterable[str]) -> SafeString:
    return SafeString(comma().join(map(code, texts)))


def either(success: bool, yes: str, no: str) -> Line:
    return Line(say(yes), "good") if success else Line(say(no))
