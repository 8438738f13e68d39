import pytest

from tests.support.browser.checks import WIDTHS, shots
from tests.support.browser.tour import session_of
from tests.support.cast import account

pytestmark = pytest.mark.slow


def test_the_docs_need_no_other_site_and_can_try_a_route(transactional_db, live_server, request):
    session = session_of(account("gm"))
    page = request.getfixturevalue("visit")("/healthz", session=session, base_url=live_server.url)
    asked, complaints = [], []
    page.on("request", lambda each: asked.append(each.url))
    page.on("console", lambda each: complaints.append(each.text) if each.type == "error" else None)
    page.goto("/api/v1/docs/")
    route = page.locator("[id$=-start_practice]")
    route.locator(".opblock-summary-control").click()
    route.get_by_role("button", name="Try it out").click()
    route.get_by_role("button", name="Execute").click()
    assert "Solo practice" in route.locator(".live-responses-table").inner_text()
    if folder := shots("en"):
        for device, width in WIDTHS.items():
            page.set_viewport_size({"width": width, "height": 800})
            page.screenshot(path=folder / "whole" / f"api_docs-{device}.png", full_page=True)
    assert complaints == []
    assert [url for url in asked if not url.startswith((live_server.url, "data:"))] == []
