"""Every page in Chromium. With SCREENSHOTS set to a folder, it is also photographed at both widths."""

import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from zlib import crc32

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.urls import Resolver404, resolve

from tests.browser.tour import STOPS, Tour
from tests.gm.test_urls import own_routes
from tests.sampling import WIDE, sample

WIDTHS = {"desktop": 1200, "phone": 360}
#: The markup is the same in both schemes, so the dark one needs only the checks of colour.
CHECKS = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
TOURS = sample([("en", "light")], ("fa", "dark"), ("ru", "dark"))
#: Axe takes most of the time, and contrast most of that. The pages share their parts and their colours.
AXE_EVERY, CONTRAST_EVERY = (1, 1) if WIDE else (2, 6)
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


def shots(name):
    """The folder for these screenshots, if any are wanted."""
    return Path(os.environ["SCREENSHOTS"], name) if os.environ.get("SCREENSHOTS") else None


def faults(page, name, folder, checks):
    for device, width in WIDTHS.items():
        page.set_viewport_size({"width": width, "height": 800})
        if page.evaluate("document.documentElement.scrollWidth") > width:
            yield f"{name} scrolls sideways on a {device}"
        if folder:
            page.screenshot(path=folder / f"{name}-{device}.png")
            page.screenshot(path=folder / "whole" / f"{name}-{device}.png", full_page=True)
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    if page.evaluate("document.documentElement.scrollWidth") > WIDTHS["phone"]:
        yield f"{name} scrolls sideways once unfolded"
    if crc32(name.encode()) % AXE_EVERY:
        return
    page.evaluate("loadAxe()")
    # The violations alone, since the whole result takes long to fetch.
    options = {"resultTypes": ["violations"], **checks}
    if not checks and crc32(name.encode()) % CONTRAST_EVERY:
        options["rules"] = {"color-contrast": {"enabled": False}}
    for violation in page.evaluate("(options) => axe.run(options).then((all) => all.violations)", options):
        if violation["impact"] in ("serious", "critical"):
            yield f"{name}: {violation['id']} at {violation['nodes'][0]['html'][:200]}"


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
    assert found == []
    assert seen == {route for route in own_routes() if not re.search("|".join(NOT_PAGES), route)}
