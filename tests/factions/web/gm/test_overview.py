"""The GM's overview, viewing as a player, and entering orders for one."""

from factions.models import Character
from tests.support.cast import everything
from tests.support.client import CSRF, crawl

WARNING = "Five turns have passed"


def test_the_overview_has_the_true_world_who_has_sent_orders_and_the_requests(playing):
    playing.page("request/").form().send(text="May I?")
    page, world = playing.gm.get(playing.overview), playing.world
    people = [text for each in world.characters.values() for text in (each.code, each.name)]
    assert [
        text for text in (*people, *world.sponsors, *world.notebooks, "May I?") if text not in page.text
    ] == []
    assert [(place.sent, place.ready) for place in page.response.context["places"]] == [
        (True, False),
        (False, False),
    ]


def test_the_overview_starts_with_the_figures_of_each_faction(playing):
    taken, dead, *_others = playing.codes("bandit", "Docks")
    playing.capture(taken)
    Character.objects.filter(code=dead).update(fate="sudden")
    playing.tell("suspect", taken)
    playing.tell("name", taken, "Wrong Name", confirmed=False, lie=True)
    playing.order(2, ready=True)
    sect, clan = (each.coins for each in playing.world.factions.values())
    assert playing.gm.get(playing.overview).texts("tr")[1:] == [
        f"Apples Kira sect 4 {sect} +20 {playing.notebook.id} 1 2 1 lie nothing sent",
        f"Docks Mafia clan 2 Taken captive: 1 Dead: 1 {clan} +20 — — 0 ready",
    ]


def test_each_character_has_what_is_known_and_wrongly_believed_of_him(playing):
    known, misjudged, *_others = playing.world.members("Docks")
    playing.tell("name", known.code, known.name)
    playing.tell("name", misjudged.code, "Wrong Name", confirmed=False, lie=True)
    first, second = playing.gm.get(playing.overview).texts("details", "beliefs")
    assert ("Apples" in first, known.name in first, "false" in first) == (True, True, False)
    assert ("Wrong Name" in second, "false" in second) == (True, True)


def test_a_lead_that_a_new_name_has_outdated_shows_as_false(playing):
    known = playing.world.members("Docks")[0]
    playing.tell("name", known.code, known.name)
    Character.objects.filter(code=known.code).update(name="Another Name")
    assert "false" in playing.gm.get(playing.overview).texts("details", "beliefs")[0]


def test_the_warning_comes_after_five_turns_without_a_death_and_goes_with_the_next(playing):
    for _ in range(5):
        assert WARNING not in playing.gm.get(playing.overview).text
        playing.play()
    assert WARNING in playing.gm.get(playing.overview).text
    assert WARNING in playing.gm.get(playing.url).text
    playing.form("write").send(name=playing.world.members("Docks")[0].name, by=playing.notebook.carrier)
    playing.play()
    assert WARNING not in playing.gm.get(playing.overview).text


def test_viewing_as_a_player_shows_his_view_and_no_form_there_changes_anything(playing):
    playing.order(1, {"do": "gather", "by": playing.codes("analyst")})
    playing.player.get(playing.talk("1-2")).form().send(text="Unread by the rival")
    pages = crawl(playing.gm, playing.desk())
    own = [page for url, page in pages.items() if url.startswith((playing.desk(), f"{playing.url}seats/1/"))]
    assert len(own) > 6
    assert {page.status for page in own} == {200}
    rival = playing.world.members("Docks")[0]
    assert not any(rival.code in page.html for page in own)
    before, token = everything(), {CSRF: playing.gm.token(), "action": "ready", "turn": 1, "revision": 1}
    assert {
        playing.gm.post(page.url, token).status
        for page in own
        if not page.url.endswith(("/replace/", "/enter/", "/description/"))
    } == {404}
    assert everything() == before


def test_orders_entered_by_the_gm_are_marked_logged_and_add_no_salt_of_his(playing):
    orders = playing.gm.get(playing.url).form("seats/1/enter/").send("1")
    form = playing.gm.get(f"{orders.url}gather/").form()
    form.send(by=playing.codes("analyst"))
    saved = playing.saved()
    assert (saved.source, saved.author) == ("gm", playing.gm.user)
    assert saved.salt not in ("", *form.values.get("salt", []))
    assert "Entered by the GM." in playing.player.get(f"{playing.url}seats/1/receipts/1/").text
    assert "Entered by the GM." in playing.page("orders/").text
    assert "Orders were entered for Apples" in playing.log(playing.gm)
    playing.gm.get(orders.url).form("enter/").send()
    assert form.send(by=playing.codes("analyst")).status == 404
