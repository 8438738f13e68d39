"""HTML in each markup."""

import re
from html import escape, unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gm.web.forum import messages
from gm.web.markdown import markdown

#: A forum that allows all that the site does not: raw HTML, images, tables and link definitions.
FORUM = MarkdownIt("commonmark").enable(["strikethrough", "table"])
PIECES = [*"\\`*_[]()<>~|&#!-+=.:; 1aя", "[b]", "[/b]", "&amp;", "&#91;", "1. ", "<i>", "](http://x)", "---"]
TYPED = st.lists(st.sampled_from(PIECES), min_size=1).map(lambda pieces: " ".join("".join(pieces).split()))
PROSE = """\
# Night

It **rained**, *hard*, on ~~Owl~~ `the [b]docks`.
See [the map](https://maps.test/a_(b)?c=[1]&d) or [write](mailto:gm@games.test).

> Who goes?
>
> - one
> - three

7) seven
9) nine

---

```
[/code] *as typed*
```
"""


def written(html, markup):
    (text,) = messages(html, markup)
    return text


def as_markdown(html):
    return written(html, "markdown")


def as_bbcode(html):
    return written(html, "bbcode")


def test_prose_keeps_its_emphasis_lists_quotes_and_links_in_bbcode():
    assert as_bbcode(markdown(PROSE)).split("\n\n") == [
        "[b][u]Night[/u][/b]",
        "It [b]rained[/b], [i]hard[/i], on [s]Owl[/s] the ［b］docks.\n"
        "See [url=https://maps.test/a_%28b%29?c=%5B1%5D&d]the map[/url] "
        "or [email=gm@games.test]write[/email].",
        "[quote]Who goes?",
        "[list]\n[*]one\n[*]three\n[/list][/quote]",
        "7) seven\n9) nine",
        "— — —",
        "[code]［/code］ *as typed*[/code]",
    ]


def test_prose_copied_as_markdown_renders_as_it_does_on_the_site():
    def shape(html):
        return re.sub(r'</?p>|\n| /(?=>)| (dir|rel)="[^"]*"', "", html)

    expected = shape(markdown(PROSE)).replace("h1>", "h3>").replace("(b)?c=[1]", "%28b%29?c=%5B1%5D")
    assert shape(FORUM.render(as_markdown(markdown(PROSE)))) == expected


@given(TYPED.filter(bool))
def test_typed_text_is_shown_by_a_markdown_forum_as_it_was_typed(typed):
    for place in (
        "<p>{0}<br>\n{0}</p>",
        "<h3>{0}</h3>",
        "<ul>\n<li>{0}</li>\n</ul>",
        "<p>a <strong>{0}</strong>.</p>",
    ):
        html = place.format(escape(typed))
        assert FORUM.render(as_markdown(html)).replace(" />", ">").strip() == html


@given(TYPED.filter(bool))
def test_typed_text_makes_no_bbcode_tag(typed):
    text = as_bbcode(f"<p>a <b>{escape(typed)}</b><span>{escape(typed)}</span></p>")
    assert re.findall(r"\[/?b\]|[\[\]]", unescape(text)) == ["[b]", "[/b]"]


@pytest.mark.parametrize(
    ("prose", "bbcode", "copied"),
    [
        ("![x](https://a.test/x.png)", "![url=https://a.test/x.png]x[/url]", r"\![x](https://a.test/x.png)"),
        ("[Owl](4)", "［Owl］(4)", r"\[Owl\](4)"),
        ("https://a.test/a_b", "https://a.test/a_b", "https://a.test/a_b"),
        ("@everyone", "@everyone", "＠everyone"),
        ("``a`b``", "a`b", "`` a`b ``"),
        ("## **Loud** news", "[b][u]Loud news[/u][/b]", "### Loud news"),
        ("4) a\n8) b\n10) c", "4) a\n8) b\n10) c", "4\\) a  \n8\\) b  \n10\\) c"),
    ],
    ids=["image", "no link", "bare address", "mass mention", "backtick", "bold heading", "numbers"],
)
def test_awkward_prose(prose, bbcode, copied):
    assert (as_bbcode(markdown(prose)), as_markdown(markdown(prose))) == (bbcode, copied)


def test_dungeonmaster_gets_only_the_tags_that_its_posts_know():
    text = written(markdown(PROSE), "dm")
    assert set(re.findall(r"\[/?(\w+)", text)) == {"b", "u", "i", "s", "link", "quote", "ul", "li", "code"}
    assert "[ul][li]one[/li][li]three[/li][/ul]" in text


def test_plain_text_keeps_what_prose_says_without_markup():
    assert written(markdown(PROSE), "text").splitlines() == [
        "■ Night",
        "It rained, hard, on ~~Owl~~ the [b]docks.",
        "See the map (https://maps.test/a_%28b%29?c=%5B1%5D&d) or write (mailto:gm@games.test).",
        *("> Who goes?", "> • one", "> • three", "7) seven", "9) nine", "— — —", ""),
        "[/code] *as typed*",
    ]


@pytest.mark.parametrize(("offset", "zone"), [("+03:30", "UTC+3:30"), ("-05:00", "UTC-5"), ("+00:00", "UTC")])
def test_a_time_names_its_zone(offset, zone):
    assert written(f'<time datetime="2027-01-02T21:00:00{offset}">21:00</time>', "text") == f"21:00 {zone}"
