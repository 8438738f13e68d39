"""Five factions with no player's account play three turns in Russian, by pasting and copying alone."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.browser.tour import session_of
from tests.support.cast import account

pytestmark = pytest.mark.slow

#: Each player's founding, and what he writes in the first turn. Later he sends back the end of his sheet.
PLAYERS = {
    "Вован": ("мафия «Заводские», 2 бандита и аналитик", "бандиты грабят по одному, аналитик собирает инфу"),
    "Лиса": (
        "секта «Дети Яблока», 3 последователя",
        "Привет! Двое последователей на сбор информации, остальные грабят",
    ),
    "Опер": (
        "полиция «Угро», 2 аналитика",
        "1. Аналитики — поиск спонсоров Заводских\n2. Бойцы — охрана пленников",
    ),
    "Жук": (
        "Клан «Верфь»: 1 бандит, 2 сторонника",
        "[b]Ход:[/b] сторонники ищут спонсоров, бандит на дело",
    ),
    "Кира": (
        "Секта «Орден». Аналитик с тетрадью, 2 гопокида",
        "гопота грабит каждый ход, аналитик вербует гопокида",
    ),
}


@pytest.fixture
def session(transactional_db):
    return session_of(account("Мастер"))


class Gm:
    def __init__(self, page):
        self.page, self.count = page, Counter()

    def click(self, name, within="main", leaves=True):
        self.count["clicks"] += 1
        button = self.page.locator(within).get_by_role("button", name=name, exact=True)
        if not leaves:
            return button.click()
        with self.page.expect_navigation():
            return button.click()

    def enter(self, seat, text, save):
        self.count.update(["clicks", "pastes"])
        self.page.locator(f"#seat-{seat} [name=text]").fill(text)
        self.click("Проверить", f"#seat-{seat}")
        self.click(save)

    def copy(self, seat):
        self.click("Скопировать сводку", f"#seat-{seat}", leaves=False)
        expect(self.page.locator(f"#seat-{seat} [data-sent]")).to_have_text("отправлена")
        return self.page.evaluate("navigator.clipboard.readText()")


def test_a_turn_takes_four_clicks_and_one_paste_a_player_and_one_click_to_publish(
    session, live_server, visit
):
    options = {"locale": "ru", "permissions": ["clipboard-read", "clipboard-write"]}
    gm = Gm(visit("/new/death-note/", 1280, session, base_url=live_server.url, **options))
    gm.page.locator("[name=title]").fill("Дождь")
    gm.page.keyboard.press("Enter")
    gm.page.locator("#nicknames").fill("\n".join(PLAYERS))
    gm.click("Добавить игроков")
    for seat, (founding, _orders) in enumerate(PLAYERS.values(), 1):
        gm.enter(seat, founding, "Создать группировку")
    gm.click("Начать игру")
    gm.click("Опубликовать")
    for turn in (1, 2, 3):
        gm.count.clear()
        expect(gm.page.locator("h1")).to_have_text(f"Ход {turn}")
        sheets = [gm.copy(seat) for seat in range(1, 6)]
        for seat, (sheet, (founding, first)) in enumerate(zip(sheets, PLAYERS.values(), strict=True), 1):
            assert re.search("«(.*)»", founding)[1] in sheet.splitlines()[0]
            gm.enter(seat, first if turn == 1 else sheet.rpartition("\n\n")[2], "Сохранить")
        gm.click("Опубликовать")
        # One of the four puts the cursor in the box.
        assert gm.count == {"clicks": 4 * len(PLAYERS) + 1, "pastes": len(PLAYERS)}
    assert "Ограбление" in gm.copy(1)
