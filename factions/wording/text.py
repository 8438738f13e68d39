"""Building sentences in which people's text stays text."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from django.utils.html import conditional_escape, escape, format_html, format_html_join, strip_tags
from django.utils.safestring import SafeString, mark_safe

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
    #: There too, the kind of ruling that can be made on it, and its event's place in the log.
    ruling: tuple[str, int] | None = field(default=None, compare=False)


def say(sentence: str, **parts: object) -> SafeString:
    escaped = {name: conditional_escape(str(part)) for name, part in parts.items()}
    return mark_safe(escape(sentence) % escaped)


def code(text: object) -> SafeString:
    """A code, a name or a faction, set off from the sentence around it."""
    return format_html('<b class="code">{}</b>', text)


def codes(texts: Iterable[str]) -> SafeString:
    return format_html_join(", ", "{}", ((code(text),) for text in texts))


def plain(text: SafeString) -> str:
    return html.unescape(strip_tags(text))
