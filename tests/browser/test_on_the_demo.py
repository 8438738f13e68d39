"""On the demo's own server: a newcomer's first evening, and what pages weigh on the wire."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.steps import follow, press
from tests.support.hosting.outside import links
from tests.support.servers import PATIENCE, running

pytestmark = pytest.mark.slow

#: In bytes, with headers, styles, scripts, fonts and every picture down to the page's end.
FIRST_PAGE, LATER_PAGE = 400_000, 100_000
LOAD_ALL = """() => Promise.all([
    document.fonts.ready,
    ...[...document.images].filter((each) => each.checkVisibility()).map((each) => {
        each.loading = "eager";
        return each.decode();
    }),
])"""
WEIGHT = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize || 0), 0)"


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    with running("demo", tmp_path_factory.mktemp("demo")) as server:
        yield links(server.output(), "demo")


def test_a_newcomer_gets_from_the_demos_first_link_through_the_first_hunt_to_a_replay(printed, visit):
    page = visit(printed[0])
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


def weight(page):
    page.evaluate(LOAD_ALL)
    return page.evaluate(WEIGHT)


def test_a_first_page_and_the_later_ones_are_light(printed, visit):
    """As Death Note's GM, its sect, and a player of Mafia."""
    for link in (printed[1], printed[2], printed[6]):
        page = visit(link, locale="ru")
        first, later = weight(page), {}
        for tab in page.locator(".tabs a").evaluate_all("(all) => all.map((each) => each.href)"):
            page.goto(tab)
            later[tab] = weight(page)
        assert LATER_PAGE / 2 < first < FIRST_PAGE
        assert later and {tab: size for tab, size in later.items() if not 0 < size < LATER_PAGE} == {}
