"""Formatting never changes what prose says, and never lets it be anything but text."""

import re
from html import unescape
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm.web.markdown import markdown
from tests.support.client import words

LINK = '<a href="{}" rel="nofollow noopener noreferrer">{}</a>'
PIECES = [*"`*_[]()<>~&#!-+.\\\"' \n48aя", "**", "```", "> ", "- ", "](https://a.test)", "<https://a.test>"]
PROSE = st.lists(st.sampled_from(PIECES)).map("".join)


@pytest.mark.parametrize(
    "typed",
    [
        "4) red\n8) black\n10) red",
        "4. red\n8. black\n007. spy",
        "1. 2. 3.",
        "- 5 coins\n+ 20 coins",
        "* 3 dice",
        "# 4 is mafia",
        "> 5 votes",
        ">_<",
        "2*3*4 and 2**3**4 and 5 * 3 * 2",
        "_Owl_ and __init__ and xX_Owl_Xx",
        r"¯\_(ツ)_/¯ and C:\*\games\* and \[4\]",
        "&amp; &copy; &#52;",
        "[Owl](4) and [Owl]: dead",
        '[a](https://a.test "vote 4")',
        "Owl\n===",
        "    indented",
        "***",
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) [a](data:image/png;base64,AAAA)",
    ],
)
def test_fault_22_this_is_shown_as_it_was_typed(typed):
    shown = markdown(typed)
    assert (words(shown), set(re.findall(r"<(\w+)", shown)) - {"br"}) == (" ".join(typed.split()), {"p"})


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**a** *b* ~~c~~\n`<d>`", "<strong>a</strong> <em>b</em> <s>c</s><br>\n<code>&lt;d&gt;</code>"),
        ("**a *b* c**, ***d***!", "<strong>a <em>b</em> c</strong>, <strong><em>d</em></strong>!"),
        ("«**4**» `*a*`", "«<strong>4</strong>» <code>*a*</code>"),
        ("[**a**](https://a.test/?b&c)", LINK.format("https://a.test/?b&amp;c", "<strong>a</strong>")),
        ("<https://a.test>", LINK.format("https://a.test", "https://a.test")),
        ("![a](https://a.test)", "!" + LINK.format("https://a.test", "a")),
        ('[a](https://a.test"onclick="b)', LINK.format("https://a.test&quot;onclick=&quot;b", "a")),
        ("a\r\n\r\n \r\nb", "a</p>\n<p>b"),
    ],
)
def test_markup(typed, shown):
    assert markdown(typed) == f"<p>{shown}</p>\n"


@given(PROSE)
def test_any_prose_keeps_every_letter_and_digit_in_order_and_gives_only_our_own_tags(typed):
    shown = markdown(typed)
    assert re.findall("[48я]", unescape(re.sub("<[^>]*>", "", shown))) == re.findall("[48я]", typed) or (
        "href" in shown and set(re.findall("[48я]", unescape(shown))) == set(re.findall("[48я]", typed))
    )
    tree = ElementTree.fromstring("<p>" + re.sub("<(br|hr)>", r"<\1/>", shown) + "</p>")
    for tag in tree.iter():
        assert re.fullmatch("p|br|hr|em|strong|s|code|pre|blockquote|ul|li|a|h[1-6]", tag.tag)
        assert set(tag.attrib) <= {"href", "rel", "dir"}
        assert tag.get("href", "https://").startswith("https://")
