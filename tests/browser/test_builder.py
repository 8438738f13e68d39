"""The order builder and the evidence board on a 360-pixel phone."""

from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

from factions import notes
from factions.rules import naming
from gm.games import lifecycle
from gm.turns import resolving
from tests.support.browser.steps import edit
from tests.support.browser.tour import session_of
from tests.support.cast import SECT, Cast, house_settings

pytestmark = pytest.mark.slow


ROSTER = {"gopokid": 6, "follower": 6, "bandit": 8, "fighter": 6, "analyst": 4}


@pytest.fixture
def clan(transactional_db):
    """Seat 2 has 30 characters and two leads. The other player is ready, and the game publishes by itself."""
    cast, settings = Cast(), house_settings()
    for stats in settings["classes"].values():
        stats["price"] = 8
    cast.change(settings=settings, auto_publish=True)
    cast.send(1, SECT)
    cast.send(2, {"name": "Docks", "kind": "mafia", "roster": ROSTER})
    lifecycle.start(cast.game, cast.gm.user)
    resolving.advance(cast.turn.pk)
    cast.order(1, ready=True)
    notes.hear(cast.seat(2), [("culprit", "Old Baker", "Grey Owl")], "")
    cast.session = session_of(cast.rival.user)
    return cast


@pytest.fixture
def phone(clan, live_server, visit):
    return lambda path, **options: visit(path, base_url=live_server.url, session=clan.session, **options)


class Finger:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, *targets):
        for role, name in targets:
            with self.page.expect_navigation() if role in ("link", "button") else nullcontext():
                self.page.get_by_role(role, name=name).first.tap()
            self.taps += 1
            assert self.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_thirty_characters_get_full_orders_in_21_taps_and_in_3_by_repeating(phone):
    page = phone("/", has_touch=True)
    finger, save = Finger(page), ("button", "Save")
    finger.tap(("link", "Give orders"))
    expect(page.locator("[data-idle]")).to_contain_text("Idle: 30")
    finger.tap(("link", "Bandit"), ("link", "Rob"), save)
    expect(page.locator("#order-1")).to_be_in_viewport()
    finger.tap(("link", "Follower"), ("link", "Gather information"), save)
    finger.tap(("link", "Analyst"), ("link", "Hold an inquest"), ("radio", "Old Baker"), save)
    finger.tap(("link", "Fighter"), ("link", "Attack"), ("radio", "Grey Owl"), save)
    finger.tap(("link", "Gopokid"), ("link", "Guards fight"), ("radio", None))
    # The last few idle have a card each, so that tap picked one of them.
    finger.tap(("checkbox", "Gopokid: all 6"), save)
    expect(page.locator("[data-idle]")).to_have_text("Everybody has a job")
    groups = page.locator(".order .group").all_text_contents()
    finger.tap(("button", "I am ready"))
    assert finger.taps == 21
    expect(page.get_by_role("heading", name="Orders · Turn 2")).to_be_visible()

    page.goto("/")
    finger = Finger(page)
    finger.tap(("link", "Give orders"), ("button", "Repeat last turn"), ("button", "I am ready"))
    expect(page.get_by_text("You can still change your orders")).to_be_visible()
    expect(page.locator("[data-idle]")).to_have_text("Everybody has a job")
    assert sorted(page.locator(".order .group").all_text_contents()) == sorted(groups)
    assert finger.taps == 3


def test_the_odds_and_the_idle_follow_the_group_and_stay_in_sight(clan, phone):
    page = phone(f"{clan.desk(2)}orders/rob/")
    dock = page.locator("[data-dock]")
    page.get_by_role("checkbox", name="Bandit: all 8").check()
    expect(dock).to_contain_text("16 dice: success 81.5%")
    page.get_by_text("One by one").first.click()
    page.locator("[name=by]").first.uncheck()
    expect(dock).to_contain_text("14 dice: success 77.1%")
    expect(dock).to_contain_text("Idle: 23")
    expect(dock.locator("[data-idle]")).to_be_in_viewport()


def test_odds_that_arrive_during_a_press_on_save_wait_for_it(clan, phone):
    page = phone(f"{clan.desk(2)}orders/rob/")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.get_by_role("button", name="Save").dispatch_event("pointerdown")
    with page.expect_request_finished():
        page.get_by_role("checkbox", name="Bandit: all 8").check()
    page.wait_for_timeout(200)
    assert "16 dice" not in page.locator("[data-dock]").inner_text()
    page.clock.resume()
    expect(page.locator("[data-dock]")).to_contain_text("16 dice")


def test_without_scripts_a_class_is_picked_whole_and_its_odds_are_shown(clan, phone):
    page = phone(f"{clan.desk(2)}orders/attack/", java_script_enabled=False)
    page.get_by_role("radio", name="Grey Owl").check()
    page.get_by_role("checkbox", name="Gopokid: all 6").check()
    page.get_by_role("button", name="Show the odds").click()
    expect(page.locator("[data-dock]")).to_contain_text("a middling one 4 98% 98% 2.0")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".order-title")).to_contain_text("Attack: Grey Owl")
    expect(page.locator("[data-idle]")).to_contain_text("Idle: 24")
    page.get_by_role("button", name="Add", exact=True).first.click()
    expect(page.locator(".order-title")).to_have_count(2)
    expect(page.get_by_role("heading", name="Suggested")).to_be_in_viewport()
    page.locator(".duties summary").first.click()
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("Removed: Attack: Grey Owl.")).to_be_in_viewport()
    expect(page.locator("#order-1")).to_be_in_viewport()


def test_a_form_keeps_what_was_entered_until_it_is_saved_and_then_forgets_it(clan, phone):
    page = phone(f"{clan.desk(2)}orders/find_name/")
    page.get_by_label("Character's code").fill("Night Heron")
    page.get_by_role("checkbox", name="Analyst: all 4").check()
    page.locator(".languages > summary").click()
    page.get_by_role("button", name="Русский").click()
    expect(page.get_by_label("Код персонажа")).to_have_value("Night Heron")
    expect(page.locator("[name=by]:checked")).to_have_count(4)
    expect(page.locator("[data-dock]")).to_contain_text("32 кубика")
    page.get_by_role("button", name="Сохранить").click()
    expect(page.locator(".order-title")).to_contain_text("Night Heron")
    page.go_back()
    expect(page.get_by_label("Код персонажа")).to_have_value("")
    expect(page.locator("[name=by]:checked")).to_have_count(0)


def key(page, role, name, press):
    """Tab to the control, check that the dock does not cover it, and press a key on it."""
    control = (
        page.locator(role, has_text=name) if role == "summary" else page.get_by_role(role, name=name)
    ).last
    control.wait_for()
    for _ in range(80):
        page.keyboard.press("Tab")
        if control.evaluate("(each) => each === document.activeElement"):
            break
    expect(control).to_be_focused()
    assert control.evaluate("""(each) => {
        const box = each.getBoundingClientRect();
        return each.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    }""")
    page.keyboard.press(press)


def test_the_builder_works_by_keyboard_alone(clan, phone):
    page = phone(f"{clan.desk(2)}orders/")
    titles = page.locator(".order-title")
    key(page, "link", "Attack", "Enter")
    key(page, "textbox", "Target's code", "X")
    key(page, "radio", "Every 6 or more kills", "ArrowDown")
    key(page, "checkbox", "Fighter: all 6", "Space")
    key(page, "checkbox", "Despite losses", "Space")
    key(page, "button", "Save", "Enter")
    key(page, "link", "Rob", "Enter")
    key(page, "checkbox", "Bandit: all 8", "Space")
    page.keyboard.press("Enter")
    expect(titles).to_have_text(["1. Attack: X kill or capture despite losses", "2. Rob"])
    key(page, "summary", "More on order 2", "Enter")
    key(page, "button", "Move up", "Enter")
    expect(titles.first).to_have_text("1. Rob")
    key(page, "summary", "More on order 2", "Enter")
    key(page, "button", "Remove", "Enter")
    expect(titles).to_have_text(["1. Rob"])
    key(page, "summary", "More on order 1", "Enter")
    key(page, "link", "Edit", "Enter")
    key(page, "checkbox", "Gopokid: all 6", "Space")
    key(page, "button", "Save", "Enter")
    expect(page.locator("[data-idle]")).to_contain_text("Idle: 16")
    key(page, "button", "I am ready", "Enter")
    expect(page.get_by_role("heading", name="Orders · Turn 2")).to_be_visible()


@pytest.fixture
def hundred_leads(clan):
    """With the longest of a few thousand Russian codes and names."""

    def longest(pool, number):
        return sorted((pool.spell(each * 37) for each in range(2900)), key=len)[-number:]

    codes, names = longest(naming.codes("ru"), 40), longest(naming.real_names("ru"), 30)
    victims, suspects = codes[:10], codes[10:]
    claims = [("culprit", victims[place % 10], code) for place, code in enumerate(suspects)]
    claims += [("culprit", victims[9 - place], code) for place, code in enumerate(suspects[:10])]
    claims += [("name", code, name) for code, name in zip(suspects, names, strict=True)]
    notes.hear(clan.seat(2), claims + [("faction", code, "Apples") for code in suspects], "")
    return clan


def test_at_a_hundred_leads_every_word_on_the_board_is_whole_legible_and_inside_its_box(hundred_leads, phone):
    page, threads = phone(f"{hundred_leads.desk(2)}dossier/board/"), 0
    for last in (False, True):
        threads += page.locator(".board .thread").count()
        check_the_board(page)
        if not last:
            page.get_by_role("link", name="Earlier entries").click()
    assert threads == 101


def check_the_board(page):
    faults = page.evaluate("""() => [...document.querySelectorAll(".pin text")].filter((text) => {
        const own = text.getBoundingClientRect();
        const box = text.parentNode.querySelector("rect").getBoundingClientRect();
        const outside = own.left < box.left || own.right > box.right;
        return outside || own.height < 11 || text.textContent.includes("…");
    }).map((text) => text.textContent)""")
    assert faults == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_edit_save_back_and_save_leaves_one_order(clan, phone):
    page = phone(f"{clan.desk(2)}orders/find_name/")
    for target in ("Night Heron", "Grey Owl", "Old Baker"):
        if target == "Grey Owl":
            edit(page, "Edit")
        elif target == "Old Baker":
            page.go_back()
        page.get_by_label("Character's code").fill(target)
        page.get_by_role("checkbox", name="Analyst: all 4").check()
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.locator(".order-title")).to_have_text([f"1. Find a name: {target}"])
