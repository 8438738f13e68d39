"""A finished Mafia game's pages in Chromium, and its protocol on paper."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.support.browser.checks import CHECKS, WIDTHS, faults, shots
from tests.support.client import signed_in
from tests.support.mafia import finished
from tests.support.mafia.party import NAMES

pytestmark = pytest.mark.slow


A4 = [595, 842]


@pytest.fixture
def staged(transactional_db):
    sport, bazpors = finished.sport(), finished.bazpors()
    finished.Evening(["W" * 40, *NAMES[1:10]]).draw()
    pages = {
        "protocol": f"/sport-mafia/{sport.slug}/gm/protocol/",
        "times": f"{bazpors.url}replay/protocol/",
        "story": f"{bazpors.url}replay/",
        "truth": f"{sport.url}replay/3/",
        "belief": f"{bazpors.url}replay/4/?seat=9",
        "rating": "/sport-mafia/rating/",
    }
    return signed_in(sport.referee), pages


def test_no_page_has_a_fault_and_the_protocol_prints_on_one_sheet(staged, live_server, visit):
    session, pages = staged
    page = visit("/healthz", session=session, base_url=live_server.url, locale="fa", color_scheme="dark")
    page.add_init_script(
        f"window.loadAxe = () => {{{AXE_SCRIPT}\n}}; window.print = () => (window.asked = true)"
    )
    found = []
    for name, url in pages.items():
        assert page.goto(url).ok
        found += faults(page, name, shots("record"), CHECKS["light"])
    # Its words are the longest.
    in_russian = visit(pages["protocol"], session=session, base_url=live_server.url, locale="ru")
    assert in_russian.evaluate("document.documentElement.scrollWidth") <= WIDTHS["phone"]
    assert found == []

    in_tokyo = visit(pages["times"], session=session, base_url=live_server.url, timezone_id="Asia/Tokyo")
    first = in_tokyo.locator(".sheet time").first
    local = datetime.fromisoformat(first.get_attribute("datetime")).astimezone(ZoneInfo("Asia/Tokyo"))
    assert first.inner_text().endswith(f"{local:%H:%M}")
    assert f"{local:%B} {local.day}" in in_tokyo.inner_text(".particulars")
    assert "Time zone: Asia/Tokyo." in in_tokyo.inner_text(".sheet")

    page.goto(pages["protocol"])
    page.click("[data-print]")
    assert page.evaluate("window.asked")
    sheets = re.findall(rb"/MediaBox \[0 0 (\S+) (\S+)\]", page.pdf(prefer_css_page_size=True))
    assert [[round(float(side)) for side in sheet] for sheet in sheets] == [A4]
    page.emulate_media(media="print")
    assert page.locator("button:visible, nav:visible, select:visible").count() == 0
    assert page.evaluate("getComputedStyle(document.querySelector('.sheet')).color") == "rgb(0, 0, 0)"
