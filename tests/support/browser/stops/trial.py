from unittest.mock import patch

from factions import KEY
from factions.web.gm import trial
from tests.support.browser.steps import go

NOT_PAGES = ("trial/",)


def prepare(game):
    return None


def pages(tour, prepared, gm, sect, squad, visitor):
    with patch.object(trial, "MAX_TRIAL_GAMES", 5), go(gm, f"/new/{KEY}/").expect_navigation():
        gm.locator("[value=trial]").click()
    gm.locator("#trial:has(.bars):not(:has([data-running]))").wait_for()
    yield "trial", gm
