"""Short ways to move through the tour."""


def go(page, path):
    page.goto(path)
    return page


def each(page, start, **paths):
    return ((name, go(page, start + path)) for name, path in paths.items())


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    # A click returns as the next page begins, and Chromium refuses to go back from one that has not settled.
    page.wait_for_load_state()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()


def submit(page):
    with page.expect_navigation():
        page.locator("main button.primary").first.click()
    return page


def edit(page, name):
    """Open the first order of the list, and follow its link."""
    page.locator(".duties summary").first.click()
    follow(page, name)
