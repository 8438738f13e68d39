"""A Russian GM pastes a table of nine classes and weakens bandits on turn 3, with second thoughts."""

import pytest
from playwright.sync_api import expect

from gm.models import User
from tests.support.browser.checks import shots
from tests.support.browser.steps import follow, press
from tests.support.browser.tour import session_of
from tests.support.cast import Cast

pytestmark = pytest.mark.slow

TABLE = """\
Класс|Цена|Сила|Грабёж|Расследование|Спонсоры|Доступен|Вербует|Защита|Черты|Удача
Гопокид|20|1|1|0|0|||||1
Сторонник|30|2|0|2|0|||||1
Последователь|40|2|1|4|0|||||2
Бандит|45|4|6|0|0|||||2
Боец|40|5|0|0|0|||||1
Инженер|60|4|1|2|0|||||3
Аналитик|70|1|0|8|1|||||3
Журналист|35|0|0|3|2|полиция|нет|0||5
Хакер|55|1|3|5|0|секта, мафия|хакер 8|1|поддержка|4
""".replace("|", "\t")


@pytest.fixture
def table(transactional_db, monkeypatch):
    # Playwright runs an event loop in the test's thread, but nothing else runs on that loop meanwhile.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    cast = Cast()
    User.objects.update(language="ru")
    return cast


def look(page, name):
    for width in (1280, 360):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        if folder := shots("ru"):
            page.screenshot(path=folder / f"{name}-{width}.png", full_page=True)


def robbery_odds(page, cast):
    page.goto(f"{cast.desk(2)}orders/rob/")
    page.get_by_label(cast.codes("bandit", "Docks")[0]).check()
    return page.locator("[data-dock]")


def test_the_players_see_the_amendment_at_once_and_the_new_odds_from_the_next_turn(table, live_server, visit):
    gm, clan = (
        visit(path, 360, session_of(person.user), base_url=live_server.url, locale="ru")
        for person, path in ((table.gm, f"{table.url}settings/"), (table.rival, table.desk(2)))
    )
    gm.get_by_text("Таблица классов", exact=True).click()
    gm.locator("[name=rules-pasted]").fill(TABLE)
    press(gm, "Прочитать, не сохраняя")
    expect(gm.get_by_role("status")).to_contain_text("Эти столбцы не используются: «Удача».")
    look(gm, "own_table")
    press(gm, "Сохранить")
    clan.reload()
    expect(clan.locator("main")).to_contain_text("Хакер · 55 монет")
    clan.locator("[value=sect]").check()
    clan.get_by_label("Хакер · 55 монет").fill("1")
    clan.locator("[name=carrier]").select_option("Хакер")
    look(clan, "own_founding")
    table.begin()
    table.play()
    table.play()

    gm.goto(f"{table.url}settings/")
    follow(gm, "Поправка к правилам")
    gm.get_by_label("бандит: ограбление").fill("3")
    gm.get_by_label("Что сказать игрокам").fill("Банки наняли охрану.")
    press(gm, "Показать изменения")
    expect(gm.locator("#differences")).to_contain_text("Бандит: ограбление 6 → 3")
    press(gm, "Объявить поправку")
    gm.reload()
    press(gm, "Отозвать поправку")
    expect(gm.locator(".amendment")).to_have_count(0)
    gm.get_by_label("бандит: ограбление").fill("1")
    gm.get_by_label("Что сказать игрокам").fill("Банки наняли охрану.")
    press(gm, "Объявить поправку")
    gm.get_by_label("бандит: ограбление").fill("2")
    press(gm, "Объявить новую редакцию")
    look(gm, "amend")

    told = "Поправка с 4-го хода Бандит: ограбление 6 → 2 Банки наняли охрану."
    for odds in ("успех 46,9%", "успех 19"):
        clan.goto(table.desk(2))
        expect(clan.locator(".amendment")).to_have_text(told)
        look(clan, "amended")
        expect(robbery_odds(clan, table)).to_contain_text(odds)
        table.play()
    clan.goto(f"{table.url}rules/")
    expect(clan.locator("#rule-13 .amendment")).to_have_text(told)
    look(clan, "own_rulebook")
