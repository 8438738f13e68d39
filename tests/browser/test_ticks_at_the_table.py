"""Second thoughts at a live table in Chromium: no tick is lost, and no control is under another."""

import pytest
from playwright.sync_api import expect

from mafia.rules.roles import BAZPORS
from tests.support.browser.checks import shots
from tests.support.client import signed_in
from tests.support.mafia.live_moments import SEVEN, at_night, at_the_best_move, at_the_vote
from tests.support.mafia.moderator import Moderator

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]

SCREENS = {"phone": (360, 560), "small": (320, 460), "sideways": (640, 320), "desktop": (1200, 800)}
#: The controls that a tap near one of their edges would miss, once they are scrolled to.
COVERED = """() => [...document.querySelectorAll("main :is(a, button, select, summary, .key input)")]
  .filter((control) => control.checkVisibility({ visibilityProperty: true }))
  .filter((control) => {
    control.scrollIntoView({ block: "center", inline: "center" });
    const { left, top, width, height } = control.getClientRects()[0];
    return [[0.5, 0.15], [0.5, 0.85], [0.15, 0.5], [0.85, 0.5]].some(
      ([x, y]) => !control.contains(document.elementFromPoint(left + x * width, top + y * height)),
    );
  })
  .map((control) => control.outerHTML.slice(0, 120))"""


@pytest.fixture
def sit(live_server, request):
    """Opens a moderator's screen. The games are made first, since no query can run beside a browser."""

    def open_screen(gm, **options):
        session = signed_in(gm.user)
        visit = request.getfixturevalue("visit")
        page = visit("/healthz", session=session, base_url=live_server.url, **options)
        if options.get("java_script_enabled", True):
            page.clock.install()
        page.goto(gm.page.url)
        return page

    return open_screen


def tick(page, *values, row="seats"):
    for value in values:
        page.click(f".key [name={row}][value='{value}']")


def tap(page, selector):
    """After the moment in which it would count as half of a double tap."""
    page.clock.fast_forward(400)
    with page.expect_navigation():
        page.click(selector)


def ticked(page):
    return [each.get_attribute("value") for each in page.locator(".key :checked").all()]


def test_hands_outlast_the_browsers_back_a_reload_and_a_link_that_is_not_the_tables(sit):
    gm = at_the_vote()
    page = sit(gm)
    tap(page, ".strip >> text=3")
    tap(page, ".strip >> text=2")
    tick(page, 1, 3, 4)
    expect(page.locator(".back")).to_have_text("Undo", use_inner_text=True)
    page.reload()
    tick(page, 5, 6)
    tap(page, ".top >> text=Rules")
    page.goto(gm.url)
    assert ticked(page) == list("13456")
    tap(page, ".strip >> text=3")
    page.go_back()
    tick(page, 7, 8)
    page.go_forward()
    assert ticked(page) == ["2", "9", "10"]
    tap(page, ".onward")
    expect(page.locator(".news dt")).to_have_text(["2 Fox 7", "3 Lynx 3"])


def test_without_a_script_a_tab_and_a_foul_keep_the_hands_and_enter_gives_no_foul(sit):
    page = sit(at_the_vote(), java_script_enabled=False)
    tick(page, *SEVEN[:4])
    with page.expect_navigation():
        page.click(".quick [value='9']")
    tick(page, *SEVEN[4:])
    with page.expect_navigation():
        page.click(".strip >> text=3")
    with page.expect_navigation():
        page.press(".key [value='2']", "Enter")
    expect(page.locator(".news dt")).to_have_text(["2 Fox 7", "3 Lynx 3"])
    expect(page.locator(".news")).not_to_contain_text("Foul")


def test_a_row_of_the_guess_takes_one_tick_keeps_it_and_lets_it_go(sit):
    page = sit(at_night("mafia").follow("mafia.guess"))
    tick(page, 4, 5, row="seat")
    page.reload()
    assert ticked(page) == ["5"]
    tick(page, 5, row="seat")
    page.reload()
    assert ticked(page) == []
    tap(page, ".onward")
    assert "shayad" in page.url


def test_no_control_is_under_another_on_any_screen(sit):
    thirteen = Moderator(BAZPORS, 13).until("night-1.mafia")
    cards, vote = Moderator(deal="site"), at_the_vote()
    addresses = {
        "first-card": cards.page.url,
        "second-card": cards.next().page.url,
        "speech": Moderator().until("speeches-1-2").pick(4).foul(3).page.url,
        "vote": vote.page.url,
        "last-nominee": vote.hands(SEVEN).page.url,
        "foul": vote.follow("/rule/").page.url,
        "tally": at_the_vote().hands(SEVEN, [2]).page.url,
        "best-move": at_the_best_move().page.url,
        "trade": thirteen.follow("mafia.trade").page.url,
        "guess": thirteen.follow("mafia.guess").page.url,
        "check": thirteen.follow("night-1.detective").pick(2).page.url,
        "ending": Moderator().rule("end").page.url,
    }
    page, covered, folder = sit(vote), [], shots("ticks")

    def look(name):
        for screen, (width, height) in SCREENS.items():
            page.set_viewport_size({"width": width, "height": height})
            if folder:
                page.screenshot(path=folder / f"{name}-{screen}.png", full_page=True)
            covered.extend(f"{name}, {screen}: {control}" for control in page.evaluate(COVERED))

    for name, address in addresses.items():
        page.goto(address)
        look(name)
        if "card" in name:
            page.click(".handover summary")
            look(f"{name}-shown")
        if name == "guess":
            tick(page, 4, row="seat")
            tap(page, ".onward")
            look("half-a-guess")
    assert covered == []
