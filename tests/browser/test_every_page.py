"""Every page in Chromium. With SCREENSHOTS set to a folder, it is also photographed at both widths."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.urls import Resolver404, resolve

from tests.support.browser.checks import CHECKS, faults, shots
from tests.support.browser.tour import STOPS, Tour
from tests.support.statuses import own_routes

pytestmark = pytest.mark.slow


TOURS = [("en", "light"), ("fa", "dark"), ("ru", "dark")]
#: Routes that only take a form, or that are for programs.
NOT_PAGES = (
    "healthz",
    "language/",
    "sign-out/",
    "api/",
    "/seats/$",
    "start/",
    "/remove/$",
    "finalise/",
    "turns/<int:number>/(close|retry|play-on|publish|unrule|extend)",
    *(route for stop in STOPS for route in stop.NOT_PAGES),
)


@pytest.fixture
def tour(transactional_db, settings, language):
    # So that their forms are on the pages. No courier runs here.
    settings.EMAIL_HOST, settings.TELEGRAM_BOT_TOKEN, settings.TELEGRAM_BOT_NAME = (
        "mail.test",
        "1:a",
        "the_bot",
    )
    return Tour(language)


@pytest.mark.parametrize(("language", "scheme"), TOURS)
def test_no_page_scrolls_sideways_or_has_a_serious_accessibility_fault(
    tour, live_server, visit, language, scheme
):
    folder = shots(language)
    options = {"base_url": live_server.url, "locale": language, "color_scheme": scheme}
    people = [
        visit("/healthz", session=tour.sessions.get(who), **options) for who in ("gm", "sect", "squad", "")
    ]
    for page in people:
        # Sent once and not for each page, so that the browser also keeps what it has compiled of it.
        page.add_init_script(f"window.loadAxe = () => {{{AXE_SCRIPT}\n}}")
    found, seen = [], set()
    for name, page in tour.pages(*people):
        assert page.locator("html").get_attribute("lang") == language
        assert page.locator("html").get_attribute("dir") == ("rtl" if language == "fa" else "ltr")
        found += faults(page, name, folder, CHECKS[scheme])
        with suppress(Resolver404):
            seen.add(resolve(urlsplit(page.url).path).route)
    assert not found, "\n".join(found)
    assert seen == {route for route in own_routes() if not re.search("|".join(NOT_PAGES), route)}
