"""Persian in Chromium, where keys and calendars are the browser's own."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from gm.wording.moments import solar_hijri
from tests.support.browser.steps import submit
from tests.support.browser.tour import session_of
from tests.support.cast import Cast

pytestmark = pytest.mark.slow


SOLAR_DAYS = """(days) => {
  const solar = new Intl.DateTimeFormat("en-u-ca-persian", { timeZone: "UTC" });
  return days.map((day) => solar.format(new Date(day)).match(/\\d+/g).map(Number));
}"""


@pytest.fixture
def founder(transactional_db):
    cast = Cast()
    return f"{cast.desk()}found/", session_of(cast.player.user)


def test_persian_digits_are_summed_and_saved_and_the_calendars_agree(founder, live_server, visit):
    form, session = founder
    page = visit(form, base_url=live_server.url, session=session, locale="fa")
    page.locator("[name=name]").fill("باند بندر")
    page.locator("[value=mafia]").check()
    page.locator("[name=gopokid]").press_sequentially("۳")
    page.locator("[name=bandit]").press_sequentially("٢")
    prices = [
        int(page.locator(f"[name={each}]").get_attribute("data-price")) for each in ("gopokid", "bandit")
    ]
    expect(page.locator("[data-left] output")).to_have_text(str(250 - 3 * prices[0] - 2 * prices[1]))
    submit(page).goto(form)
    assert [page.locator(f"[name={each}]").input_value() for each in ("gopokid", "bandit")] == ["3", "2"]

    days = [date(2020, 1, 1) + timedelta(days=ahead) for ahead in range(0, 60 * 365, 11)]
    theirs = page.evaluate(SOLAR_DAYS, [day.isoformat() for day in days])
    assert [(year, month, day) for month, day, year in theirs] == list(map(solar_hijri, days))
