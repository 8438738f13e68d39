"""Bazpors by post, in Persian and on a phone. Three seats and the GM have a browser."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.db import connections
from playwright.sync_api import expect

from mafia.rules.roles import BAZPORS
from tests.support.browser.checks import faults, shots
from tests.support.browser.steps import go, submit
from tests.support.client import signed_in
from tests.support.mafia.party import Party
from tests.support.mafia.players import BAZPORS_ROLES

pytestmark = pytest.mark.slow


GODFATHER, NATO, SHAYAD, BAZPORS_SEAT, SUSPECT = 1, 2, 3, 6, 9
NAMES = ["جغد", "روباه", "Lynx", "خرگوش", "کلاغ", "گرگ", "سنجاب", "لک‌لک", "افعی", "خرس"]


class Evening:
    def __init__(self, party):
        self.party, self.found = party, []
        self.folder = shots("fa")

    def backstage(self, act, *args, **kwargs):
        """Django refuses to query in the thread that runs Playwright's loop."""

        def run():
            try:
                return act(*args, **kwargs)
            finally:
                connections.close_all()

        with ThreadPoolExecutor(1) as pool:
            return pool.submit(run).result()

    def play(self, sent=None):
        self.backstage(self.party.play, sent)

    def check(self, page, name):
        assert page.locator("html").get_attribute("dir") == "rtl"
        self.found += faults(page, f"bazpors-{name}", self.folder, {})


@pytest.fixture
def evening(transactional_db):
    party = Party(BAZPORS)
    deal = {"do": "deal", "roles": BAZPORS_ROLES[:10]}
    party.turn.rulings.create(author=party.referee, content=deal, reason="Cards")
    for seat in {*range(1, 11)} - {BAZPORS_SEAT}:
        party.send(seat, name=NAMES[seat - 1])
    users = [party.referee, *(party.seat(seat).user for seat in (GODFATHER, BAZPORS_SEAT, SUSPECT))]
    return Evening(party), [signed_in(user) for user in users]


def pick(page, name, *values):
    for value in values:
        page.locator(f"label:has([name={name}][value='{value}'])").click()


def speak(page, text):
    page.reload()
    page.get_by_label("صحبت شما").fill(text)
    submit_move(page)
    expect(page.locator(".speech").last).to_contain_text(text)


def submit_move(page):
    with page.expect_navigation():
        page.locator("#move button.primary").click()


def test_a_game_goes_from_the_lobby_through_an_interrogation_to_its_end(evening, live_server, visit):
    evening, sessions = evening
    party, options = evening.party, {"base_url": live_server.url, "locale": "fa"}
    gm, godfather, bazpors, suspect = people = [visit("/healthz", session=key, **options) for key in sessions]
    for page in people:
        page.add_init_script(f"window.loadAxe = () => {{{AXE_SCRIPT}\n}}")

    bazpors.goto(party.url)
    bazpors.click("#move summary")
    evening.check(bazpors, "lobby")
    bazpors.get_by_label("نام شما سر میز").fill(NAMES[BAZPORS_SEAT - 1])
    submit_move(bazpors)
    submit(go(gm, party.url))
    bazpors.reload()
    expect(bazpors.locator("#card .role")).to_have_text("بازپرس")
    expect(bazpors.locator("#card .role")).to_be_visible()
    evening.check(go(godfather, party.url), "introduction")
    submit_move(bazpors)
    evening.play()

    # A speech that is being written outlasts a look at what the others have said since.
    suspect.goto(party.url)
    expect(suspect.locator("#card .role")).to_be_hidden()
    suspect.get_by_label("صحبت شما").fill("من شهروندم.")
    speak(godfather, "به ۹ مشکوکم.")
    suspect.reload()
    expect(suspect.get_by_label("صحبت شما")).to_have_value("من شهروندم.")
    evening.check(suspect, "speeches")
    submit_move(suspect)
    evening.play()
    evening.play()

    godfather.reload()
    expect(godfather.locator("[name=guess_role]").first).to_be_hidden()
    pick(godfather, "mafia", "guess")
    expect(godfather.locator("[name=shot]").first).to_be_hidden()
    pick(godfather, "guess_seat", 5)
    pick(godfather, "guess_role", "doctor")
    submit_move(godfather)
    evening.check(godfather, "night")
    bazpors.reload()
    pick(bazpors, "suspects", NATO, SUSPECT)
    submit_move(bazpors)
    gm.goto(f"/{BAZPORS}/{party.slug}/gm/")
    evening.check(gm, "overview")
    evening.play()

    for defence in ("کار من نیست.", "باز هم می‌گویم: شهروندم."):
        speak(suspect, defence)
        evening.play({NATO: {"speech": "It was **not** me."}})
    bazpors.reload()
    pick(bazpors, "proceed", "yes")
    submit_move(bazpors)
    suspect.reload()
    expect(suspect.locator("#move input:visible")).to_have_count(0)
    evening.play()

    suspect.reload()
    expect(suspect.locator("#move form")).to_have_count(0)
    for voter, against in ((godfather, SUSPECT), (bazpors, NATO)):
        voter.reload()
        pick(voter, "vote", against)
        submit_move(voter)
    evening.check(bazpors, "special-vote")
    evening.play({4: {"vote": NATO}})
    suspect.reload()
    expect(suspect.locator("#seats .left")).to_have_count(2)
    expect(suspect.locator("#seats .left").first).to_contain_text("ناتو")
    suspect.locator("nav.chips a").last.click()
    evening.check(suspect, "day")

    gm.locator(f"a[href$='/{SHAYAD}/disqualify/']").click()
    evening.check(gm, "ruling")
    gm.locator("[name=reason]").fill("کارتش را نشان داد")
    submit(gm)
    evening.play()
    evening.play({seat: {"accuse": [GODFATHER]} for seat in (4, 6, 7, 8)})
    evening.play()
    evening.play({seat: {"vote": GODFATHER} for seat in (4, 6, 7, 8)})

    bazpors.reload()
    expect(bazpors.locator(".victor")).to_contain_text("شهر")
    expect(bazpors.locator(".facts tbody tr").first).to_contain_text("رئیس مافیا")
    evening.check(bazpors, "end")
    assert evening.found == []
