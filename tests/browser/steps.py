"""Short ways to move through the tour."""


def go(page, path):
    page.goto(path)
    return page


def each(page, start, **paths):
    return ((name, go(page, start + path)) for name, path in paths.items())


def submit(page):
    with page.expect_navigation():
        page.locator("main button.primary").first.click()
    return page
