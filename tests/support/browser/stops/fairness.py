from tests.support.browser.steps import go, submit

NOT_PAGES = ("record/",)


def pages(tour, gm, sect, squad, visitor):
    yield "dice", go(sect, f"{tour.game}dice/")
    yield "dice_check", submit(sect)
    go(sect, f"{tour.game}dice/").locator(".chips a").last.click()
    yield "dice_turn", sect
