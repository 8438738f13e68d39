"""A sport game at a live table in Chromium, on a phone. With SCREENSHOTS set, each screen is photographed."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.support.browser.checks import CHECKS, faults, shots
from tests.support.client import signed_in
from tests.support.mafia.party import NAMES, account

pytestmark = pytest.mark.slow


#: What is left of a small phone's screen between the browser's bars.
PHONE = {"width": 360, "height": 560}


class Phone:
    def __init__(self, page):
        self.page, self.found = page, []
        self.folder = shots("live")
        page.clock.install()
        page.set_viewport_size(PHONE)

    def tap(self, selector):
        """One that loads a page, after the moment in which it would count as half of a double tap."""
        self.page.clock.fast_forward(400)
        with self.page.expect_navigation():
            self.page.click(selector)

    def next(self, times=1):
        for _tap in range(times):
            self.tap(".onward")

    def pick(self, seat):
        self.tap(f"[name=pick][value='{seat}']")

    def tick(self, *seats):
        for seat in seats:
            self.page.check(f".key [value='{seat}']")

    def look(self, name):
        bottoms = "(all) => all.map((each) => each.getBoundingClientRect().bottom + scrollY)"
        if max([0, *self.page.locator(".key, .onward").evaluate_all(bottoms)]) > PHONE["height"]:
            self.found.append(f"{name} must be scrolled")
        # Here, since most pages are only tapped through.
        self.page.evaluate(f"() => {{ window.loadAxe = () => {{{AXE_SCRIPT}\n}} }}")
        self.found += faults(self.page, name, self.folder, CHECKS["light"])
        self.page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = false))")
        self.page.set_viewport_size(PHONE)

    @property
    def seconds(self):
        return int(self.page.inner_text("[role=timer]"))


def show_the_cards(phone):
    """The seats by their roles, as the players saw them."""
    page, seats = phone.page, {}
    for seat in range(1, 11):
        expect(page.locator(".card-face")).to_be_hidden()
        page.click(".handover summary")
        seats.setdefault(page.inner_text(".card-face h2"), []).append(seat)
        if seat == 1:
            phone.look("card")
            page.click(".handover summary")
        phone.next()
    return seats


@pytest.fixture
def session(transactional_db):
    return signed_in(account("gm"))


def test_a_sport_game_from_the_deal_to_the_points(session, live_server, visit):
    page = visit("/", session=session, base_url=live_server.url)
    phone = Phone(page)
    phone.tap("[href='/sport-mafia/table/']")
    page.fill("[name=names]", "\n".join(NAMES[:10]))
    phone.tap("main .primary")
    phone.look("new-table")
    phone.tap("#seating .primary")
    phone.look("hand-over")
    seats = show_the_cards(phone)
    (don,), (sheriff,), mafia = seats["Don"], seats["Sheriff"], seats["Mafia"]
    phone.next(4)

    # The first speaker waits for the timer's button, and the next does not.
    assert phone.seconds == 60
    page.click("[data-start]")
    page.clock.fast_forward(15_000)
    phone.pick(mafia[0])
    page.reload()
    assert 0 < phone.seconds <= 45
    phone.look("speech")
    assert min(key.bounding_box()["width"] for key in page.locator(".quick button").all()) >= 44
    phone.tap(f".quick button[value='{sheriff}']")
    expect(page.locator(".news")).to_contain_text("talking out of turn")
    assert 0 < phone.seconds <= 45
    page.clock.fast_forward(45_000)
    expect(page.locator(".timer.over")).to_contain_text("0")
    phone.next()
    expect(page.locator("[data-start]")).to_have_text("Pause")
    phone.pick(mafia[1])

    phone.next(9)
    phone.tick(1, 2, 3, 4, 5, 6)
    page.reload()
    expect(page.locator(".key :checked")).to_have_count(6)
    phone.look("vote")
    phone.next(4)
    phone.pick(sheriff)
    phone.look("shots")
    phone.next(2)
    phone.pick(don)
    expect(page.locator(".answer")).to_have_text("Black")
    phone.look("check")
    phone.next(2)
    phone.tick(don, *mafia)
    phone.look("best-move")
    phone.next()
    phone.tap("text=Roles")
    phone.look("roles")
    phone.tap("text=Back to the game")
    for seat in (don, mafia[1]):
        phone.tap(".dock-row >> text=Foul")
        phone.tick(seat)
        if seat == don:
            phone.look("foul")
        phone.tap("text=an oath or a bet")
    expect(page.locator("h1")).to_have_text("The town wins")
    phone.look("victory")
    phone.tap("text=Protocol")
    expect(page.locator(".points tr", has_text=NAMES[sheriff - 1]).locator(".sum b")).to_have_text("4.5")
    assert phone.found == []
