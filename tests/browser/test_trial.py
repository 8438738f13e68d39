"""A GM tries his rules before he makes the game."""

import pytest
from playwright.sync_api import expect

from factions import KEY
from factions.web.gm import trial
from tests.support.browser.tour import session_of
from tests.support.cast import account

pytestmark = pytest.mark.slow


@pytest.fixture
def session(transactional_db, monkeypatch):
    monkeypatch.setattr(trial, "MAX_TRIAL_GAMES", 12)
    return session_of(account("GM"))


def test_the_figures_come_by_themselves_and_what_he_types_meanwhile_stays(live_server, session, visit):
    page = visit(f"/new/{KEY}/", session=session, base_url=live_server.url)
    page.locator("#class-table > summary").click()
    page.fill("[name=rules-bandit_price]", "45")
    with page.expect_navigation():
        page.get_by_role("button", name="Try these rules").click()
    page.fill("[name=title]", "Snow")

    expect(page.locator("#trial")).to_contain_text("Games played: 12 of 12")
    expect(page.locator("#trial .bars")).to_have_count(2)
    expect(page.locator("[data-trial-stale]")).to_be_visible()
    expect(page.locator("[name=rules-bandit_price]")).to_have_value("45")
    expect(page.locator("[name=title]")).to_have_value("Snow")
