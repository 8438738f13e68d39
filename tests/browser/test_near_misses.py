"""A near miss and the order form's ticks, in Russian, from the player's form to the GM's review."""

import pytest
from playwright.sync_api import expect

from factions.models import Crime
from gm.models import User
from tests.support.browser.checks import shots
from tests.support.browser.steps import edit, press
from tests.support.browser.tour import session_of
from tests.support.cast import Cast

pytestmark = pytest.mark.slow

PATH, SLIP = "Ловкая Тропа 29", "ловкая тропа"


@pytest.fixture
def told(transactional_db, monkeypatch):
    # Playwright runs an event loop in the test's thread, but nothing else runs on that loop meanwhile.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    cast = Cast()
    cast.begin()
    User.objects.update(language="ru")
    for victim in (PATH, "Ловкая Тропа 61"):
        culprits = cast.codes("bandit", "Docks")[:1]
        Crime.objects.create(game=cast.game, turn=0, offence="robbery", victim=victim, culprits=culprits)
    cast.tell("robbery", PATH)
    return cast


@pytest.fixture(params=[360, 1280])
def open_as(request, live_server, visit):
    return lambda person, path: visit(
        path, request.param, session_of(person.user), base_url=live_server.url, locale="ru"
    )


def look(page, name):
    width = page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    if folder := shots("ru"):
        page.screenshot(path=folder / f"{name}-{width}.png", full_page=True)


def targets(cast):
    return [order["target"] for order in cast.saved().content["orders"]]


def test_a_player_is_asked_and_changes_his_mind_and_the_gm_corrects_what_he_kept(told, open_as):
    page = open_as(told.player, f"{told.desk()}orders/inquest/")
    page.get_by_label("Код жертвы").fill(SLIP)
    page.get_by_label(told.codes("analyst")[0]).check()
    page.get_by_label("Повторять каждый ход").check()
    press(page, "Сохранить")
    look(page, "near_miss")
    with page.expect_navigation():
        page.get_by_label("Код жертвы").press("Enter")
    page.reload()
    assert told.saved() is None
    press(page, PATH)
    assert targets(told) == [PATH]

    edit(page, "Изменить")
    page.get_by_label("Код жертвы").fill(SLIP)
    press(page, "Сохранить")
    press(page, "Оставить как написано")
    expect(page.locator(".order .caution")).to_contain_text(PATH)
    look(page, "near_miss_listed")

    told.close()
    review = open_as(told.gm, f"{told.url}turns/1/")
    look(review, "misaimed")
    press(review, PATH)
    expect(review.locator("#rulings li")).to_have_count(1)
    review.go_back()
    review.reload()
    expect(review.locator(".spellings")).to_have_count(0)
    (ruling,) = told.turn.rulings.all()
    assert (ruling.content["now"]["target"], ruling.content["now"]["standing"]) == (PATH, True)


def test_the_odds_follow_the_tick_for_each_on_his_own(told, open_as):
    page = open_as(told.rival, f"{told.desk(2)}orders/rob/")
    page.locator("[data-all][value=bandit]").check()
    page.get_by_label("Каждый сам по себе").check()
    page.get_by_label("Повторять каждый ход").check()
    expect(page.locator("[data-dock]")).to_contain_text("в 3 приказах")
    look(page, "each_on_his_own")
    press(page, "Сохранить")
    told.play()
    page.reload()
    expect(page.locator(".order .tag")).to_have_text(["каждый ход"] * 3)
    look(page, "standing_listed")
