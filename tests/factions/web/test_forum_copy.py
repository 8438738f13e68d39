"""Reports and the news as text for a forum."""

import re
from html import unescape

from gm.games import lifecycle
from gm.turns import resolving
from tests.support.cast import CLAN, SECT
from tests.support.client import words

PROSE = {"prose-all": "It **rained**.", "prose-1": "You are watched.", "prose-2": "A ship is in."}


def copied(page, key):
    found = re.findall(f'<textarea id="forum-{key}-(\\w+)"[^>]*>(.*?)</textarea>', page.html, re.S)
    return {markup: unescape(text) for markup, text in found}


def review(cast, number=1):
    return cast.gm.get(f"{cast.url}turns/{number}/")


def write(cast, **prose):
    (form,) = (form for form in review(cast).forms if "prose-all" in form.values)
    form.send("1", **prose)


def test_a_copy_has_every_word_of_its_report_and_is_the_same_for_the_gm_and_the_player(playing):
    playing.order(1, {"do": "rob", "by": playing.codes("follower"), "notebook": True})
    playing.close()
    write(playing, **PROSE)
    drafted = copied(review(playing), 1)
    playing.publish()
    page = playing.player.get(f"{playing.url}seats/1/reports/1/")
    assert copied(page, "report") == drafted
    shown = words(page.html.split("data-report>")[1].split("</article>")[0])
    assert "You are watched." in shown
    for text in (re.sub(r"\[.*?\]", "", drafted["BBCode"]), drafted["Markdown"]):
        assert re.findall(r"\w+", text) == re.findall(r"\w+", f"Rain Turn 1 Apples {shown}")


def test_the_news_is_the_public_events_and_the_gms_news_and_nothing_else(playing):
    playing.discard_notebook()
    victim = playing.codes("analyst")[0]
    playing.order(2, {"do": "attack", "by": playing.codes("bandit", "Docks"), "target": victim})
    playing.close()
    write(playing, **PROSE)
    sect = playing.turn.draft().standings[2]["title"]
    assert copied(review(playing), "news") == {
        "BBCode": "[b][u]Rain · Turn 1[/u][/b]\n\n"
        f"[list]\n[*]A new Kira sect has appeared: [b]{sect}[/b].\n[/list]\n\nIt [b]rained[/b].",
        "Markdown": f"### Rain · Turn 1\n\n- A new Kira sect has appeared: **{sect}**.\n\nIt **rained**.",
    }


def test_what_every_faction_is_told_in_private_is_still_no_news(playing):
    playing.close()
    page = review(playing)
    assert all("You sent no orders" in copied(page, seat)["Markdown"] for seat in (1, 2))
    assert copied(page, "news")["Markdown"] == "### Rain · Turn 1\n\nNo news this turn."


def test_the_names_of_factions_and_of_the_game_stay_text(cast):
    cast.change(title="[img]*x*")
    cast.send(1, SECT | {"name": "[/b][url=x]</textarea>"})
    cast.send(2, CLAN | {"name": "**Docks**"})
    lifecycle.start(cast.game, cast.gm.user)
    resolving.advance(cast.turn.pk)
    for key in ("news", 1):
        texts = copied(review(cast, 0), key)
        assert set(re.findall(r"\[/?(.*?)\]", texts["BBCode"])) == {"b", "u", "list", "*"}
        assert "[b]［/b］［url=x］</textarea>[/b] enters" in texts["BBCode"]
        assert texts["Markdown"].startswith(r"### \[img\]\*x\* · Set-up")
        assert r"**\*\*Docks\*\*** enters" in texts["Markdown"]
