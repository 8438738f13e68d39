"""What takes a real browser: the clipboard, a file chooser and the Enter key."""

import pytest
from playwright.sync_api import expect

from factions.rules.classes import DEFAULT_TABLE
from tests.support.browser.stops.forum import TABLE
from tests.support.browser.tour import session_of
from tests.support.cast import Cast

pytestmark = pytest.mark.slow


@pytest.fixture
def gm(transactional_db):
    """His session, and the address of a turn in review."""
    cast = Cast()
    cast.begin()
    cast.close()
    return session_of(cast.gm.user), f"{cast.url}turns/1/"


def test_one_tap_copies_with_the_clipboard_of_https_and_without_it(gm, live_server, visit):
    session, review = gm
    page = visit(review, session=session, base_url=live_server.url)
    page.locator("#forum-news > summary").click()
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'post'}))")
    standing = "Still in the game: Apples, Docks", "Sent no orders: Apples, Docks"
    for markup, text in (
        ("bbcode", "[b][u]Rain · Turn 1[/u][/b]\n\n[list]\n[*]{}\n[*]{}\n[/list]"),
        ("markdown", "### Rain · Turn 1\n\n- {}\n- {}"),
    ):
        button = page.locator(f"[data-copy=forum-news-{markup}-1]")
        button.click()
        expect(button).to_have_text("Copied")
        page.locator("#post").clear()
        page.keyboard.press("ControlOrMeta+V")
        expect(page.locator("#post")).to_have_value(text.format(*standing))
        page.evaluate("delete Navigator.prototype.clipboard")


def test_enter_makes_the_game_with_the_chosen_file(gm, live_server, visit):
    page = visit("/new/death-note/", session=gm[0], base_url=live_server.url, java_script_enabled=False)
    page.locator("#class-table > summary").click()
    file = {"name": "классы.csv", "mimeType": "text/csv", "buffer": TABLE.encode("cp1251")}
    page.locator("[name=rules-file]").set_input_files(file)
    page.locator("[name=title]").fill("Snow")
    page.keyboard.press("Enter")
    page.wait_for_url("**/games/*/")
    expect(page.locator("main")).to_contain_text(f"gopokid: price {DEFAULT_TABLE['gopokid'].price} → 10")
