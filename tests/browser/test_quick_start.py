"""The quick start in Chromium, where Enter presses a button and the browser checks required fields."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.steps import press
from tests.support.browser.tour import session_of
from tests.support.cast import Cast

pytestmark = pytest.mark.slow


@pytest.fixture
def founder(transactional_db):
    cast = Cast()
    return f"{cast.desk()}found/", session_of(cast.player.user)


def test_without_javascript_it_needs_no_name_yet_and_enter_founds_the_faction(founder, live_server, visit):
    form, session = founder
    page = visit(form, base_url=live_server.url, session=session, java_script_enabled=False)
    page.get_by_label("Kira sect").check()
    press(page, "Quick start")
    expect(page.get_by_text("Together they roll")).to_be_in_viewport()
    page.locator("[name=name]").fill("Apples")
    page.locator("[name=name]").press("Enter")
    expect(page.get_by_text("Your faction is founded.")).to_be_visible()
