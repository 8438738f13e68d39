"""People's prose as safe HTML."""

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# No raw HTML, so a typed tag is shown as text. No images, since loading one tells its owner who is reading.
# No link definitions, which would swallow a line such as "[Owl]: dead".
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True})
_MARKDOWN.enable("strikethrough").disable(["image", "reference"])
_TAGS = {"p", "br", "em", "strong", "s", "code", "pre", "blockquote", "ul", "ol", "li", "hr", "a"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_CLEANER = nh3.Cleaner(
    tags=_TAGS | _HEADINGS,
    attributes={"a": {"href"}, "ol": {"start"}},
    # So that bullets and bars stand where the text starts. The styles do the same for paragraphs.
    set_tag_attribute_values={tag: {"dir": "auto"} for tag in ("ul", "ol", "blockquote")},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)


def markdown(text: str) -> SafeString:
    return mark_safe(_CLEANER.clean(_MARKDOWN.render(text)))
