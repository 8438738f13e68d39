"""Building sentences in which people's text stays text."""

import html

from django.utils.html import conditional_escape, escape, strip_tags
from django.utils.safestring import SafeString, mark_safe


def say(sentence: str, **parts: object) -> SafeString:
    escaped = {name: conditional_escape(str(part)) for name, part in parts.items()}
    return mark_safe(escape(sentence) % escaped)


def plain(text: SafeString) -> str:
    return html.unescape(strip_tags(text))
