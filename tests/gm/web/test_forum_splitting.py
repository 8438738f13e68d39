"""A long text as several messages."""

import re
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm.web.forum import DIALECTS, messages
from gm.web.markdown import markdown

BITS = ["я", "я ", "😀", "**я я** ", "\n", "\n\n", "\n- я", "\n> я", "\n# я", "[/private]", "*", "`", "[b]"]
BLOCKS = ["\n```\n" + "я я\n" * 700 + "```\n", f"[я](https://a.test/{'ж' * 900})", "\n---\n"]
RUNS = st.builds(str.__mul__, st.sampled_from(BITS), st.sampled_from([1, 40, 900]))
PROSE = st.lists(RUNS | st.sampled_from(BLOCKS), min_size=1, max_size=6).map("".join)


def units(text):
    return len(text.encode("utf-16-le")) // 2


def section(title, lines):
    return f"<h2>{title}</h2><ul>" + f"<li>{'y' * 97}</li>" * lines + "</ul>"


def closes_every_tag(text):
    opened = []
    for slash, tag in re.findall(r"\[(/?)(\w+)", text):
        if not slash:
            opened.append(tag)
        elif not opened or opened.pop() != tag:
            return False
    return not opened


@settings(max_examples=25, deadline=None)
@given(PROSE, st.sampled_from(list(DIALECTS)))
def test_every_part_fits_is_well_formed_and_nothing_is_lost(prose, markup):
    parts = messages(markdown(prose), markup, "Owl")
    assert max(map(units, parts)) <= DIALECTS[markup].longest
    assert [sum(part.count(sign) for part in parts) for sign in "я😀"] == [
        prose.count(sign) for sign in "я😀"
    ]
    if markup in ("bbcode", "dm"):
        assert all(map(closes_every_tag, parts))
    if parts[1:]:
        assert all(f"({number}/{len(parts)})" in part[:25] for number, part in enumerate(parts, 1))


@pytest.mark.parametrize(("faces", "parts"), [(2048, 1), (2049, 2)])
def test_length_is_counted_in_utf_16_units(faces, parts):
    assert len(messages("😀" * faces, "text")) == parts


def test_the_cut_falls_between_sections_unless_that_costs_a_message():
    def starts(*lines):
        html = "".join(section(f"S{place}", number) for place, number in enumerate(lines))
        return [part.split("\n\n")[1][:6] for part in messages(html, "markdown")]

    assert starts(12, 12) == ["### S0", "### S1"]
    assert starts(12, 12, 12) == ["### S0", "- yyyy"]


def test_a_listing_that_fits_a_message_is_kept_whole_and_a_longer_one_is_cut_between_lines():
    def listings(lines):
        parts = messages(section("S", 12) + "<pre>" + escape("\n".join(lines)) + "</pre>", "markdown")
        return [found.split("\n") for part in parts for found in re.findall(r"```\n(.*)\n```", part, re.S)]

    orders = [f"{number}. *Rob*:  Owl_{number}, <Fox>" for number in range(150)]
    assert listings(orders[:40]) == [orders[:40]]
    assert len(cut := listings(orders)) > 1
    assert [line for listing in cut for line in listing] == orders


@pytest.mark.parametrize("name", ["x][/private]", 'x" y', "Owl, Fox", "x\n[b]", "<i>", "x&#93;"])
def test_no_name_or_text_gets_out_of_the_private_tag(name):
    html = f"<p>[/private]{escape(name)}</p><pre>[/code][/PRIVATE]</pre>" * 300
    parts = messages(html, "dm", name)
    assert len(parts) > 1
    for part in parts:
        inside = re.fullmatch(r'\[private=[^][\n",<>&]+\](.*)\[/private\]', part, re.S)[1]
        assert set(re.findall(r"\[(.*?)\]", inside)) == {"code", "/code"}
