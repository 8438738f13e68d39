"""The GM's review of five factions and 20 orders, in Russian."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.tour import session_of
from tests.support.factions.eventful_turn import eventful_turn

pytestmark = pytest.mark.slow

ORDERS = 20


@pytest.fixture
def eventful(transactional_db):
    large = eventful_turn()
    return f"{large.game.get_absolute_url()}turns/{large.turn.number}/", session_of(large.gm)


def test_it_fits_two_screens_keeps_publish_in_view_and_needs_no_script(eventful, live_server, visit):
    address, session = eventful
    gm = visit(address, 1280, session, base_url=live_server.url, locale="ru", java_script_enabled=False)
    expect(gm.locator(".entry")).to_have_count(ORDERS)
    expect(gm.locator(".alert")).to_have_count(4)
    assert gm.locator("body").bounding_box()["height"] <= 1000 + 60 * ORDERS

    last, publish = gm.locator(".entry").last, gm.get_by_role("button", name="Опубликовать")
    last.locator("summary").click()
    cancel = last.get_by_role("button", name="Отменить приказ")
    expect(cancel).to_be_visible()
    expect(last.get_by_role("link", name="Отменить приказ")).to_have_count(0)
    expect(publish).to_be_in_viewport()
    expect(gm.locator(".report-fold").last).to_be_in_viewport()

    gm.locator("#deadly").click()
    expect(gm.locator(".entry:visible")).to_have_count(gm.locator(".entry.deadly").count())
    expect(last).to_be_hidden()
    gm.locator("#all-orders").click()

    gm.set_viewport_size({"width": 360, "height": 740})
    last.scroll_into_view_if_needed()
    expect(publish).to_be_in_viewport()

    answer = gm.get_by_placeholder("Ответ попадёт в отчёт")
    answer.fill("Можно")
    gm.locator(".spellings button").first.click()
    expect(gm.locator("#rulings li")).to_have_count(2)
    expect(answer).to_have_value("Можно")

    answer.fill("Нельзя")
    last.locator("summary").click()
    cancel.click()
    gm.get_by_role("link", name="Назад к проверке").click()
    expect(answer).to_have_value("Нельзя")
