"""A GM changes one die, publishes, takes the turn back and publishes again."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.steps import follow, press
from tests.support.browser.tour import session_of
from tests.support.cast import Cast

pytestmark = pytest.mark.slow


@pytest.fixture
def table(transactional_db):
    """In review: the sect has looked for a name, and the clan has robbed."""
    cast = Cast()
    cast.begin()
    bandit, *_others = cast.codes("bandit", "Docks")
    cast.order(1, {"do": "find_name", "by": cast.codes("analyst"), "target": bandit})
    cast.order(2, {"do": "rob", "by": [bandit]})
    cast.close()
    return cast.url, session_of(cast.gm.user), session_of(cast.rival.user)


def set_robbery(gm, faces):
    row = gm.locator(".entry:has(.icon-banknote)")
    if row.get_attribute("open") is None:
        row.locator("summary").click()
    row.get_by_role("link", name="Set the dice").click()
    gm.get_by_label("Faces").fill(faces)
    gm.get_by_label("Reason").fill("Rolled on the forum")
    press(gm, "Make the ruling")
    expect(row.get_by_role("link", name="Set the dice")).to_be_in_viewport()


def search_dice(gm):
    return gm.locator(".entry:has(.icon-id-card) .detail .die").all_text_contents()


def test_the_gm_changes_one_die_publishes_takes_it_back_and_publishes_again(table, live_server, visit):
    game, *sessions = table
    gm, clan = (
        visit(game, width, session, base_url=live_server.url)
        for width, session in zip((1200, 360), sessions, strict=True)
    )
    follow(gm, "Review the turn")
    unrelated = search_dice(gm)
    set_robbery(gm, "2 3")
    set_robbery(gm, "10 3")

    difference = gm.locator("#difference")
    expect(difference.locator(".gone .die")).to_have_text(["2", "3"])
    expect(difference.locator(".new .die").first).to_have_text("10")
    expect(difference).to_contain_text("1 roll fell just as before.")
    expect(difference.locator(".new").first).to_contain_text("20 coins")
    expect(difference).not_to_contain_text("Apples")
    assert search_dice(gm) == unrelated != []

    press(gm, "Publish")
    clan.goto(f"{game}seats/2/reports/1/")
    expect(clan.locator("[data-report] .die")).to_have_text(["10", "3"])

    follow(gm, "Take the last one back…")
    press(gm, "Take the turn back")
    clan.reload()
    expect(clan.get_by_text("The GM has taken turn 1 back")).to_be_visible()
    assert search_dice(gm) == unrelated

    set_robbery(gm, "4 3")
    press(gm, "Publish")
    clan.goto(f"{game}seats/2/reports/1/")
    expect(clan.locator("[data-report] .die")).to_have_text(["4", "3"])
    expect(clan.locator("[data-report]")).to_contain_text("The robbery failed.")
