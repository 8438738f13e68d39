from urllib.parse import urlsplit

from tests.support.browser.steps import each, go, submit

NOT_PAGES = ("share/",)


def pages(tour, gm, sect, squad, visitor):
    yield from each(sect, f"{tour.game}replay/", replay_turn="5/", replay_lies="lies/")
    go(gm, f"{tour.game}replay/")
    yield "replay", submit(gm)
    link = urlsplit(gm.locator("#link-replay").input_value()).path
    yield from each(visitor, link, shared="", shared_belief="5/?seat=1", shared_losses="losses/")
