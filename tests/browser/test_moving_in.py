"""A Russian GM moves his game in, with second thoughts on the way."""

import pytest
from django.utils import translation
from playwright.sync_api import expect

from factions.moving_in.example import example
from tests.support.browser.steps import follow, press
from tests.support.browser.tour import session_of
from tests.support.cast import Cast
from tests.support.workbooks import as_text, xlsx

pytestmark = pytest.mark.slow


@pytest.fixture
def gm(transactional_db):
    """His session, and the address of a game that nobody has joined."""
    cast = Cast()
    cast.game.seats.update(user=None)
    return session_of(cast.gm.user), cast.url


def test_back_and_reload_lose_nothing_and_double_nothing(gm, live_server, visit):
    with translation.override("ru"):
        sheets = example()
    factions = as_text(sheets.pop("Группировки")).replace("\r", "")
    page = visit(gm[1], session=gm[0], base_url=live_server.url, locale="ru")
    follow(page, "Перенести игру из таблицы")
    page.locator("[name=pasted]").fill(factions.replace("85", "много"))
    page.reload()
    file = {"name": "игра.xlsx", "mimeType": "application/octet-stream", "buffer": xlsx(sheets)}
    page.locator("[name=chosen]").set_input_files(file)
    press(page, "Проверить таблицы")
    expect(page.locator("#faults")).to_contain_text("Строка 3")
    page.locator("[name=pasted]").fill(factions)
    press(page, "Проверить таблицы")
    expect(page.locator("main")).to_contain_text("85 монет")
    page.reload()
    press(page, "Перенести игру")
    expect(page.locator("#rulings li")).to_have_count(1)
    page.go_back()
    page.locator("[name=pasted]").fill(factions.replace("85", "90"))
    press(page, "Проверить таблицы")
    expect(page.locator("main")).to_contain_text("заменят те, что вы перенесли раньше")
    press(page, "Перенести игру")
    expect(page.locator("#rulings li")).to_have_count(1)
    page.locator("#publish button.primary").click()
    follow(page, "Обзор")
    expect(page.locator("main")).to_contain_text("90 монет")
