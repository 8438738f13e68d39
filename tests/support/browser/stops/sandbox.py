from tests.support.browser.steps import go

NOT_PAGES = ("sandboxes/", "sandbox/delete/")


def prepare(game):
    return None


def pages(tour, prepared, gm, sect, squad, visitor):
    with go(gm, tour.game).expect_navigation():
        gm.locator("#sandboxes button").click()
    yield "sandbox", gm
    with gm.expect_navigation():
        gm.locator("[name=start]").first.click()
    yield "sandbox_orders", gm
    with gm.expect_navigation():
        gm.locator(".sandbox button").click()
