"""Reports and the news as text for a forum."""

import re
from datetime import UTC, datetime
from html import unescape

from gm.games import lifecycle
from gm.turns import resolving
from tests.support.cast import CLAN, SECT
from tests.support.client import words

PROSE = {"prose-all": "It **rained**.", "prose-1": "You are watched.", "prose-2": "A ship is in."}


def copied(page, key):
    found = re.findall(f'<textarea id="forum-{key}-(\\w+)-1"[^>]*>(.*?)</textarea>', page.html, re.S)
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
    for text in (re.sub(r"\[.*?\]", "", drafted["bbcode"]), drafted["markdown"]):
        # A page repeats itself under its headline, and has an order's notes after its people.
        assert set(re.findall(r"\w+", text)) == set(re.findall(r"\w+", f"Rain Turn 1 Apples {shown}"))


def test_the_news_is_the_public_events_and_the_gms_news_and_nothing_else(playing):
    playing.discard_notebook()
    victim = playing.codes("analyst")[0]
    playing.order(2, {"do": "attack", "by": playing.codes("bandit", "Docks"), "target": victim})
    playing.close()
    write(playing, **PROSE)
    sect = playing.turn.draft().standings[2]["title"]
    appeared, standing = "A new Kira sect has appeared:", f"Still in the game: Apples, Docks, {sect}"
    assert copied(review(playing), "news") == {
        "text": f"■ Rain · Turn 1\n• {appeared} {sect}.\nIt rained.\n• {standing}",
        "markdown": f"### Rain · Turn 1\n\n- {appeared} **{sect}**.\n\nIt **rained**.\n\n- {standing}",
        "bbcode": f"[b][u]Rain · Turn 1[/u][/b]\n\n[list]\n[*]{appeared} [b]{sect}[/b].\n[/list]\n\n"
        f"It [b]rained[/b].\n\n[list]\n[*]{standing}\n[/list]",
        "dm": f"[b][u]Rain · Turn 1[/u][/b]\n\n[ul][li]{appeared} [b]{sect}[/b].[/li][/ul]\n\n"
        f"It [b]rained[/b].\n\n[ul][li]{standing}[/li][/ul]",
    }


def test_the_news_says_who_sent_nothing_and_once_published_when_orders_are_due(playing):
    playing.order(1)
    playing.play()
    playing.game.turns.filter(number=2).update(deadline=datetime(2040, 1, 2, 18, tzinfo=UTC))
    assert copied(review(playing), "news")["text"].splitlines()[1:] == [
        "• Still in the game: Apples, Docks",
        "• Sent no orders: Docks",
        "Turn 2. Orders are due by Mon, 2 January, 18:00 UTC.",
    ]
    playing.play()
    assert "due" not in copied(review(playing), "news")["text"]


def test_nobody_is_late_for_a_turn_that_the_gm_cut_short(playing):
    playing.end([1])
    assert copied(review(playing), "news")["text"] == "■ Rain · Turn 1\n• The game is over. Victory: Apples."


def test_what_every_faction_is_told_in_private_is_still_no_news(playing):
    playing.close()
    page = review(playing)
    assert all("You sent no orders" in copied(page, seat)["markdown"] for seat in (1, 2))
    assert copied(page, "news")["markdown"] == (
        "### Rain · Turn 1\n\n- Still in the game: Apples, Docks\n- Sent no orders: Apples, Docks"
    )


def test_the_names_of_factions_and_of_the_game_stay_text(cast):
    cast.change(title="[img]*x*")
    cast.send(1, SECT | {"name": "[/b][url=x]</textarea>"})
    cast.send(2, CLAN | {"name": "**Docks**"})
    lifecycle.start(cast.game, cast.gm.user)
    resolving.advance(cast.turn.pk)
    for key in ("news", 1):
        texts = copied(review(cast, 0), key)
        assert set(re.findall(r"\[/?(.*?)\]", texts["bbcode"])) == {"b", "u", "list", "*"}
        assert "[b]［/b］［url=x］</textarea>[/b] enters" in texts["bbcode"]
        assert texts["markdown"].startswith(r"### \[img\]\*x\* · Set-up")
        assert r"**\*\*Docks\*\*** enters" in texts["markdown"]
