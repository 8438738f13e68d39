from gm.accounts import api_tokens
from tests.support.browser.steps import go, submit

NOT_PAGES = ()


def prepare(game):
    api_tokens.use(api_tokens.issue(game.seats.get(number=1).user, "Spreadsheet", True, "key"))


def pages(tour, prepared, gm, sect, squad, visitor):
    go(sect, "/tokens/").locator("[name=name]").fill("Discord bot")
    yield "tokens", submit(sect)
