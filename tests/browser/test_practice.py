"""A newcomer's first evening, on the demo's own server: the printed link, the first hunt, and a full game."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.steps import follow, press
from tests.support.hosting.outside import links
from tests.support.servers import PATIENCE, running

pytestmark = pytest.mark.slow


def test_a_newcomer_gets_from_the_demos_first_link_through_the_first_hunt_to_a_replay(tmp_path, visit):
    with running("demo", tmp_path) as server:
        page = visit(links(server.output(), "demo")[0])
        press(page, "Start the hunt")
        guide, number = page.locator(".guide"), 0
        expect(guide).to_contain_text("step 1 of 4")
        while "Case closed" not in guide.inner_text():
            number += 1
            guide.get_by_role("button").click()
            press(page, f"Play turn {number}")
            page.wait_for_url(f"**/reports/{number}/")
        press(page, "Play against easy bots")
        page.wait_for_url("**/reports/0/")
        expect(guide).to_have_count(0)
        press(page, "Skip to the end")
        page.wait_for_url("**/replay/", timeout=PATIENCE * 2000)
        follow(page, "Watch it turn by turn")
        expect(page.get_by_text("Every order and die")).to_be_visible()
