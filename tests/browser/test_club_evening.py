"""A club's evening in Chromium, on a phone: three games with a latecomer, a typo and a table of nine."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.support.browser.checks import CHECKS, faults, shots
from tests.support.browser.steps import follow
from tests.support.client import signed_in
from tests.support.mafia.club import RATING
from tests.support.mafia.party import account

pytestmark = pytest.mark.slow

NINE = ["Owl", "Fox", "Lynx", "Hare", "Crow", "Wolf", "Mole", "Heron", "Viper"]
#: Place, player, games, wins and points.
RIGHT = [
    *("1 Badger 2 2 9", "2 Owl 3 2 8", "3 Lynx 3 2 7", "4 Crow 3 2 6", "4 Hare 3 2 6", "4 Wolf 3 2 6"),
    *("7 Heron 3 1 3", "7 Mole 3 1 3", "7 Viper 3 1 3", "10 Fox 3 1 2"),
]


@pytest.fixture
def session(transactional_db):
    return signed_in(account("gm"))


def tap(page, button):
    """After the moment in which it would count as half of a double tap."""
    page.clock.fast_forward(400)
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).last.click()


def check(page):
    tap(page, "Check the list")
    return page.locator("#seating")


def play(page, sheriff, don, mafia, out):
    """Deals real cards to the checked list. Other tests tap through a game, so rulings end this one."""
    tap(page, "Start the game")
    for seat, role in {sheriff: "sheriff", don: "don", **dict.fromkeys(mafia, "mafia")}.items():
        page.select_option(f"[name=seat{seat}]", role)
    tap(page, "Start the game")
    ruling = page.url.partition("?")[0] + "rule/"
    for seat in out:
        page.goto(ruling)
        page.check(f".key [value='{seat}']")
        tap(page, "another reason")
    expect(page.locator(".victory")).to_be_visible()


def test_an_evening_of_three_games_ends_in_the_right_rating(session, live_server, visit):
    page = visit("/sport-mafia/table/", session=session, base_url=live_server.url)
    page.clock.install()
    names = page.locator("[name=names]")
    names.fill("\n".join(NINE))
    page.check("[name=deal][value=cards]")
    check(page)
    play(page, sheriff=1, don=7, mafia=[8, 9], out=[7, 8, 9])

    follow(page, "Another game with these players")
    names.fill("\n".join([*NINE, "Badger"]))
    expect(check(page)).to_contain_text("Badger")
    play(page, sheriff=2, don=10, mafia=[1, 3], out=[6, 7, 8, 9])

    follow(page, "Another game with these players")
    names.fill("Friday\n1) Owl\nReserve:\nWren")
    page.locator(".picker").get_by_label("Fox").check()
    expect(names).to_have_value("Friday\n1. Owl\n2. Fox\nReserve:\nWren")
    names.fill("Bagder")
    for name in NINE[::-1]:
        page.locator(".picker").get_by_label(name).check()
    expect(names).to_have_value("\n".join(["Bagder", *NINE[::-1]]))
    expect(check(page)).to_contain_text("Badger")
    play(page, sheriff=1, don=8, mafia=[9, 10], out=[8, 9, 10])

    page.add_init_script(f"window.loadAxe = () => {{{AXE_SCRIPT}\n}}")
    page.goto(RATING)
    follow(page, "Bagder")
    page.click("#merge summary")
    page.select_option("[name=into]", "Badger")
    page.click("#merge button")
    expect(page.locator("h1")).to_have_text("Badger")
    found = list(faults(page, "player", shots("club"), CHECKS["light"]))
    follow(page, "Rating")
    expect(page.locator(".rating tbody tr")).to_have_count(10)
    table = [row.split()[:5] for row in page.locator(".rating tbody tr").all_inner_texts()]
    assert ([" ".join(row) for row in table], found) == (RIGHT, [])
