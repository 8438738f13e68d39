"""A report as a briefing, and the GM's own words in it."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.template.loader import render_to_string

from factions.rules.report import report
from factions.wording.briefing import briefing
from gm.contract.limits import MAX_PROSE
from gm.wording.text import plain
from tests.support.client import words
from tests.support.factions.knowing import world
from tests.support.factions.positions import order, play

PROSE = {"prose-all": "It **rained**.", "prose-1": "You are watched.", "prose-2": "A ship is in."}


def test_losses_and_leads_come_first_and_a_cancelled_order_says_why():
    result = play(
        world(carrier="Pup"),
        {("Sect", "find_name", "owl", 0): [10, 2, 2, 2], ("Sect", "find_sponsors", "", 0): [7]},
        initiative=["Clan", "Sect", "Squad"],
        Clan=[order("write", "Pup", name="Real Kid")],
        Sect=[
            order("rob", "Kid Crowbar"),
            order("find_name", "Shade", target="Owl"),
            order("find_sponsors", "Lens"),
        ],
    )
    shown = SimpleNamespace(events=report(result.events, "Sect"), news="It rained.", note="")
    context = {"report": shown, "title": ""}
    assert words(render_to_string("player/death-note/report.html", context)) == (
        "died suddenly One of yours is dead Kid died suddenly. "
        "Losses Kid Died suddenly died "
        "New leads Owl confirmed Real name: Real Owl "
        "From the GM, to everybody It rained. "
        "Your orders 1 Rob cancelled Kid, Crowbar Kid was killed first. "
        "2 Find a name: Owl Shade The real name of Owl is Real Owl. "
        "3 Find sponsors Lens Dice: 7 No sponsor was found. "
        "Your faction No sponsor pays you. You have 100 coins."
    )
    assert words(render_to_string("parts/death-note/report_text.html", context)) == (
        "One of yours is dead "
        "Losses Kid died suddenly. "
        "From the GM, to everybody It rained. "
        "Your orders 1. Rob cancelled Kid, Crowbar Kid was killed first. "
        "2. Find a name: Owl Shade The real name of Owl is Real Owl. confirmed "
        "3. Find sponsors Lens Dice: 7 No sponsor was found. "
        "Your faction No sponsor pays you. You have 100 coins."
    )


def test_a_fight_is_told_once_to_the_defenders_and_an_attack_on_ones_own_is_a_rescue():
    before = world()
    before.characters["Lens"] = replace(before.characters["Lens"], holder="Clan")
    result = play(
        before,
        {("Clan", "attack", "kid", 0): [6], ("Clan", "attack", "kid", 0, "defence"): [2]},
        Clan=[order("attack", "Pup", target="Kid")],
        Sect=[order("attack", "Shade", target="lens")],
    )
    brief = briefing(report(result.events, "Sect"))
    assert [plain(line.text) for line in brief.loss_lines] == [
        "Kid was attacked. The enemy lost nobody.",
        "Kid was killed in a fight.",
    ]
    assert plain(brief.orders[0].title) == "Rescue: lens"


def test_the_cards_on_one_person_stand_together_with_the_sure_one_first():
    told = [("notebook", "Owl", False), ("robbery", "Rat", True), ("robbery", "Owl", True)]
    leads = [{"what": what, "about": who, "value": "", "confirmed": sure} for what, who, sure in told]
    cards = briefing([{"code": "lead", "order": None, "data": each} for each in leads]).cards
    assert [(card.subject.code, card.confirmed) for card in cards] == [
        ("Owl", True),
        ("Owl", False),
        ("Rat", True),
    ]


def test_only_the_latest_report_offers_a_next_step_and_only_while_orders_are_taken(playing):
    def offered(number=1):
        page = playing.player.get(f"{playing.url}seats/1/reports/{number}/")
        return [link for link in page.links if "?target=" in link], page.texts("header", "splash")[0]

    victim, (analyst,) = playing.codes("follower")[0], playing.codes("analyst")
    playing.close()
    playing.rule("kill", code=f"character:{victim}")
    playing.publish()
    (link,), _text = offered()
    assert "/orders/inquest/" in link and playing.player.get(link).form()["target"] == victim
    playing.order(1, {"do": "inquest", "by": [analyst], "target": victim})
    assert offered()[1].endswith(f"Find the culprits: {victim} — ordered")
    playing.close()
    assert "Find the culprits" not in offered()[1]
    playing.publish()
    assert "Find the culprits" not in offered()[1]


def test_every_past_report_is_one_click_away(playing):
    playing.play()
    playing.play()
    reports = f"{playing.url}seats/1/reports/"
    links = playing.player.get(f"{reports}0/").links
    assert {link for link in links if link.startswith(reports)} == {f"{reports}{n}/" for n in (0, 1, 2)}


@pytest.fixture
def review(playing):
    """The form with the Publish button."""
    playing.close()
    return playing.gm.get(f"{playing.url}turns/1/").form("/publish/1/")


def read(cast, seat):
    return (cast.player if seat == 1 else cast.rival).get(f"{cast.url}seats/{seat}/reports/1/")


def prose_in(page):
    (form,) = (form for form in page.forms if "prose-all" in form.values)
    return {name: form[name] for name in PROSE}


def test_the_news_goes_to_everybody_and_a_note_to_its_seat_alone(playing, review):
    review.send(**PROSE)
    assert read(playing, 1).texts("div", "letter") == ["It rained.", "You are watched."]
    assert read(playing, 2).texts("div", "letter") == ["It rained.", "A ship is in."]
    assert "A ship is in." not in playing.player.get(f"{playing.api}reports/1/").html


def test_saved_prose_reaches_no_player_before_publishing_and_its_preview_is_the_report(playing, review):
    urls = ("/", playing.desk(), f"{playing.url}seats/1/reports/1/", f"{playing.api}reports/1/")
    before = [playing.player.get(url).stable for url in urls]
    preview = review.send("1", **PROSE)
    assert (playing.turn.status, prose_in(preview)) == ("review", PROSE)
    assert [playing.player.get(url).stable for url in urls] == before
    preview.form("/publish/1/").send()
    for seat in (1, 2):
        published = read(playing, seat).html.split("data-report>")[1].split("</article>")[0]
        assert "<strong>rained</strong>" in published
        assert " ".join(published.split()) in " ".join(preview.html.split())


def test_prose_is_kept_when_publishing_is_refused_because_the_draft_has_changed(playing, review):
    playing.end()
    page = review.send(**PROSE)
    assert (page.alerts, playing.turn.status, prose_in(page)) == (1, "review", PROSE)


def test_prose_that_is_too_long_stops_the_publishing_and_comes_back(playing, review):
    typed = PROSE | {"prose-2": "x" * (MAX_PROSE + 1)}
    page = review.send(**typed)
    assert (page.faults, playing.turn.status, prose_in(page)) == ({"prose-2"}, "review", typed)


def test_prose_for_a_turn_that_is_already_published_comes_back_and_changes_no_report(playing, review):
    playing.publish()
    page = review.send(**PROSE)
    assert (page.alerts, read(playing, 1).texts("div", "letter")) == (1, [])
    assert prose_in(page) == PROSE


def test_publishing_from_an_old_tab_keeps_the_prose_saved_since(playing, review):
    review.send("1", **PROSE)
    warned = review.send(**{"prose-2": "A ship has sunk."})
    assert warned.faults == {"prose-2"}
    unread = warned.form("/publish/1/").send()
    assert (playing.turn.number, "changed on another page" in unread.text) == (1, True)
    unread.form("/publish/1/").send()
    assert read(playing, 2).texts("div", "letter") == ["It rained.", "A ship has sunk."]


def test_publishing_with_prose_twice_is_no_error(playing, review):
    assert [review.send(**PROSE).alerts for _ in range(2)] == [0, 0]
    assert playing.turn.number == 2
