"""What is entered survives until it is saved or discarded, and never passes for what is saved."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.steps import press, submit
from tests.support.browser.tour import session_of
from tests.support.cast import PASSWORD, Cast

pytestmark = pytest.mark.slow


@pytest.fixture
def table(transactional_db):
    cast = Cast()
    cast.begin()
    return cast.url, cast.desk(), session_of(cast.gm.user), session_of(cast.player.user)


def restored(page):
    return page.locator("form .restored")


def test_a_message_survives_other_pages_and_a_lost_session_until_it_is_sent(table, live_server, visit):
    game, desk, _gm, session = table
    thread = f"{game}seats/1/talk/1-2/"
    page = visit(thread, session=session, base_url=live_server.url)
    text = page.get_by_label("Your message")
    text.fill("A truce")
    page.goto(f"{desk}dossier/")
    for come_back in (page.go_back, page.reload, lambda: page.goto(f"{thread}?page=1")):
        come_back()
        expect(text).to_have_value("A truce")
        expect(restored(page)).to_be_visible()
    page.context.clear_cookies(name="sessionid")
    press(page, "Send")
    page.get_by_label("Your name").fill("player")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(text).to_have_value("A truce")
    press(page, "Send")
    expect(page.locator(".message .prose")).to_have_text(["A truce"])
    page.goto(thread)
    expect(text).to_have_value("")
    expect(restored(page)).to_have_count(0)

    text.fill("For my eyes")
    press(page, "Sign out")
    expect(page.get_by_label("Password")).to_be_visible()
    assert page.evaluate("sessionStorage.length") == 0


def test_choices_that_were_left_unsaved_say_so_and_can_be_discarded(table, live_server, visit):
    _game, desk, _gm, session = table
    for path, choice in (
        ("standing/", "[name=defence][value=alive]"),
        ("orders/gather/", "[name=by] >> nth=0"),
    ):
        page = visit(desk + path, session=session, base_url=live_server.url)
        expect(restored(page)).to_have_count(0)
        saved = page.locator("main :checked").count()
        page.check(choice)
        page.goto(desk)
        page.goto(desk + path)
        expect(page.locator(choice)).to_be_checked()
        restored(page).get_by_role("button").click()
        for _ in range(2):
            expect(page.locator(choice)).not_to_be_checked()
            expect(page.locator("main :checked")).to_have_count(saved)
            expect(restored(page)).to_have_count(0)
            page.reload()


def test_a_note_that_was_saved_and_then_emptied_stays_away_and_is_not_published(table, live_server, visit):
    game, _desk, session, players = table
    gm = visit(game, 1200, session, base_url=live_server.url)
    press(gm, "Close the turn now")
    report = gm.locator(".report-fold", has_text="For Apples alone")
    report.locator("> summary").click()
    report.get_by_text("Add a note").click()
    note = gm.get_by_label("For Apples alone")
    for words in ("Second thoughts", ""):
        note.fill(words)
        with gm.expect_navigation():
            report.get_by_role("button", name="Save", exact=True).click()
        expect(note).to_have_value(words)
        expect(restored(gm)).to_have_count(0)
    submit(gm)
    report = visit(f"{game}seats/1/reports/1/", session=players, base_url=live_server.url)
    expect(report.locator("[data-report]")).not_to_contain_text("Second thoughts")
