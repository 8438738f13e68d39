"""Keeps the GM's words when he follows a link of the review without JavaScript. With it, drafts.js does."""

import re

from django import template
from django.utils.safestring import SafeString

register = template.Library()

# A link to a place on the page, or one that opens another tab, loses nothing.
_LEAVING = re.compile(r'<a(?: class="([^"]*)")? href="(/[^"]*)"(?![^>]*\btarget=)([^>]*)>(.*?)</a>', re.S)


@register.filter
def saving_first(content: SafeString) -> SafeString:
    """Puts a button before each link, which sends the form and then leads there. The link is then hidden."""

    def with_button(link: re.Match[str]) -> str:
        classes, address, rest, label = link.groups("link")
        button = f'<button class="{classes}" name="go" value="{address}"{rest}>{label}</button>'
        return f"<noscript>{button}</noscript>{link[0]}"

    return SafeString(_LEAVING.sub(with_button, content))
