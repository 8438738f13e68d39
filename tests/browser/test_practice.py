"""A newcomer's first evening, on the demo's own server: the printed link, a solo game, and its replay."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.steps import follow, press
from tests.support.hosting.outside import links
from tests.support.servers import PATIENCE, running

pytestmark = pytest.mark.slow


def test_a_newcomer_gets_from_the_demos_first_link_to_a_replay(tmp_path, visit):
    with running("demo", tmp_path) as server:
        page = visit(links(server.output(), "demo")[0])
        press(page, "Kira sect")
        expect(page.get_by_role("heading", name="How to play")).to_be_visible()
        for number in (1, 2):
            follow(page, "On to the orders")
            press(page, "Suggest orders")
            press(page, "I am ready")
            expect(page.locator("h1")).to_have_text(f"Report · Turn {number}")
        press(page, "Skip to the end")
        page.wait_for_url("**/replay/", timeout=PATIENCE * 2000)
        follow(page, "Watch it turn by turn")
        expect(page.get_by_text("Every order and die")).to_be_visible()
