"""A captive is ransomed for coins and a lead, in Russian."""

import pytest
from playwright.sync_api import expect

from factions.models import Faction
from gm.models import User
from tests.support.browser.checks import shots
from tests.support.browser.steps import edit, follow, press
from tests.support.browser.tour import session_of
from tests.support.cast import Cast

pytestmark = pytest.mark.slow


@pytest.fixture
def held(transactional_db, monkeypatch):
    """Docks hold `captive`, of Apples, who have 40 coins and some leads."""
    # Playwright runs an event loop in the test's thread, but nothing else runs on that loop meanwhile.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    cast = Cast()
    cast.begin()
    User.objects.update(language="ru")
    cast.change(language="ru")
    (cast.captive,) = cast.codes("analyst")
    cast.capture(cast.captive, "Docks")
    Faction.objects.filter(name="Apples").update(coins=40)
    cast.tell("name", "Серая Сова 12", "Иван Петров", source="find_name")
    cast.tell("culprit", "Ловкая Тропа 29", "Серая Сова 12", confirmed=False, source="inquest")
    return cast


def look(page, name):
    width = page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    if folder := shots("ru"):
        page.screenshot(path=folder / f"{name}-{width}.png", full_page=True)


@pytest.mark.parametrize("width", [360, 1280])
def test_a_captive_is_ransomed(held, live_server, visit, width):
    def open_as(person, path):
        return visit(path, width, session_of(person.user), base_url=live_server.url, locale="ru")

    payer = open_as(held.player, f"{held.desk()}dossier/")
    look(payer, "ransom_dossier")
    follow(payer, "Картотека")
    follow(payer, "Отправить…")
    expect(payer.get_by_role("heading", name="Отправить зацепку")).to_be_visible()
    payer.go_back()
    payer.locator("li", has_text="Иван Петров").get_by_role("link", name="Отправить…").click()
    payer.get_by_label("Настоящее имя").fill("Пётр Иванов")
    payer.reload()
    expect(payer.get_by_label("Настоящее имя")).to_have_value("Пётр Иванов")
    look(payer, "ransom_send")
    press(payer, "Отправить")
    expect(payer.locator("body")).to_contain_text("Зацепка отправлена")

    follow(payer, "Приказы")
    follow(payer, "Передать монеты")
    payer.get_by_label("Монеты").fill("50")
    press(payer, "Сохранить")
    expect(payer.locator("main")).to_contain_text("За ход нельзя отдать больше")
    look(payer, "ransom_give")
    payer.get_by_label("Монеты").fill("30")
    press(payer, "Сохранить")
    edit(payer, "Изменить")
    payer.get_by_label("Монеты").fill("15")
    press(payer, "Сохранить")

    holder = open_as(held.rival, f"{held.desk(2)}dossier/?text=")
    expect(holder.locator("li.hearsay")).to_contain_text("Пётр Иванов")
    expect(holder.locator("li.hearsay")).to_contain_text("Apples")
    look(holder, "ransom_heard")
    holder.goto(held.talk("1-2", 2))
    look(holder, "ransom_talk")
    follow(holder, "Приказы")
    look(holder, "ransom_menu")
    follow(holder, "Отпустить пленника")
    look(holder, "ransom_release")
    press(holder, "Сохранить")

    held.close()
    look(open_as(held.gm, f"{held.url}turns/1/"), "ransom_review")
    held.publish()
    payer.goto(f"{held.url}seats/1/reports/1/")
    expect(payer.locator("main")).to_contain_text(f"{held.captive} снова на свободе")
    look(payer, "ransom_report")
    holder.goto(f"{held.desk(2)}ledger/")
    expect(holder.locator("main")).to_contain_text("Получено от группировки Apples")
    look(holder, "ransom_ledger")
    assert held.world.characters[held.captive].free
    assert held.world.factions["Apples"].coins == 40 - 15 + 20
