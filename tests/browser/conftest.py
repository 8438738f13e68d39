import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.servers import PATIENCE, require

expect.set_options(timeout=PATIENCE * 250)


@pytest.fixture
def visit():
    """Opens a link as a new person with a browser of his own, and fails the test if a script fails."""
    # The shell is the same engine without the browser's own windows, and much lighter.
    executable = shutil.which("chromium-headless-shell") or require("chromium")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    errors = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=quiet)

        def open_link(link, width=360, session=None, **options):
            context = browser.new_context(viewport={"width": width, "height": 740}, **options)
            if session:
                context.add_cookies([{"name": "sessionid", "value": session, "url": options["base_url"]}])
            page = context.new_page()
            page.set_default_timeout(PATIENCE * 500)
            page.on("dialog", lambda dialog: dialog.accept())
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(link)
            return page

        yield open_link
        browser.close()
    assert errors == []
