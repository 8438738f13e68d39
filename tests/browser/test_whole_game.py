"""A GM and three players, in Chromium against `manage.py serve`, through forms alone."""

import re

import pytest
from playwright.sync_api import expect

from factions.rules.classes import DEFAULT_TABLE
from tests.support.browser.steps import follow, press
from tests.support.servers import running

pytestmark = pytest.mark.slow


PASSWORD = "a long rainy evening"


def sign_up(page, name):
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password]").press("Enter")


def found(page, name, kind, carrier=None, **roster):
    page.locator("[name=name]").fill(name)
    page.get_by_label(kind).check()
    for class_, number in roster.items():
        page.locator(f"[name={class_}]").fill(str(number))
    if carrier:
        page.locator("[name=carrier]").select_option(carrier)
    page.locator("main button.primary").click()


def real_names(page):
    page.reload()
    return page.locator("[data-real-name]").all_inner_texts()


def write(sect, name):
    follow(sect, "Orders")
    follow(sect, "Write a name 1 name this turn")
    sect.get_by_label("Real name").fill(name)
    press(sect, "Save")


def publish(gm, game, *seen):
    gm.goto(game)
    follow(gm, "Review the turn")
    gm.get_by_role("button", name="Publish", exact=True).wait_for()
    for text in seen:
        expect(gm.locator("main")).to_contain_text(text)
    press(gm, "Publish")


def latest_report(page, tab="Reports"):
    page.reload()
    follow(page, tab)
    return page.locator("[data-report]")


def test_a_gm_and_three_players_go_from_invitations_to_a_victory(visit, tmp_path):
    with running("serve", tmp_path) as server:
        gm = visit(re.search(r"http\S+/set-up/\S+", server.output())[0], width=1200)
        sign_up(gm, "Referee")
        follow(gm, "Game by post : Death Note")
        gm.get_by_label("Name of the game").fill("Rain")
        gm.get_by_label("Players", exact=True).fill("4")
        press(gm, "Create the game")
        game = gm.url
        links = [gm.get_by_label(f"Seat {number}").input_value() for number in (1, 2, 3)]

        sect, clan = visit(links[0]), visit(links[1], locale="ru")
        squad = visit(links[2], java_script_enabled=False)
        for page, name in ((sect, "Sect"), (clan, "Клан"), (squad, "Squad")):
            sign_up(page, name)
        found(sect, "Apples", "Kira sect", carrier="follower", follower=6)
        expect(sect.get_by_text("This roster costs 360 coins, and you have 200 coins.")).to_be_visible()
        found(sect, "Apples", "Kira sect", carrier="follower", follower=2)
        found(clan, "Портовые", "Мафиозный клан", bandit=1)
        found(squad, "Ninth", "Police squad")
        expect(squad.get_by_text("Waiting for the GM to start")).to_be_visible()

        press(gm, "Start the game")
        publish(gm, game, "Портовые enters the game")
        # Players trade what they know, and these two are careless with their real names.
        (bandit,), (first, second) = real_names(clan), real_names(squad)
        sect.reload()

        # Turn 1 closes when the last player is ready.
        write(sect, first.upper())
        press(sect, "I am ready")
        follow(clan, "Приказы")
        clan.locator(".menu").get_by_role("link", name="Ограбление").click()
        clan.wait_for_url("**/rob/")
        press(clan, "Сохранить")
        expect(clan.get_by_text("Выберите исполнителя.")).to_be_visible()
        clan.locator("[name=by]").check()
        press(clan, "Сохранить")
        press(clan, "Заявка готова")
        follow(squad, "Orders")
        press(squad, "Send no orders this turn")
        expect(squad.get_by_text("The turn is closed.")).to_be_visible()
        expect(latest_report(squad)).not_to_contain_text("died")
        publish(gm, game, "Initiative 3", "Rule 8.3", "Rule 3.3", "died suddenly")
        expect(latest_report(squad)).to_contain_text("died suddenly")
        expect(latest_report(sect)).to_contain_text("The one you named is dead.")
        expect(latest_report(clan, "Отчёты").locator(".die")).to_have_count(DEFAULT_TABLE["bandit"].robbery)

        # The GM closes the next two, and orders that were only saved still run.
        for name, fallen in ((second, "Ninth"), (bandit, "Портовые")):
            write(sect, name)
            press(gm, "Close the turn now")
            publish(gm, game, f"{fallen} has nobody left")
            expect(latest_report(sect)).to_contain_text(f"{fallen} has nobody left and is out of the game.")

        expect(gm.get_by_text("Victory: Apples")).to_be_visible()
        expect(latest_report(sect)).to_contain_text("The game is over. Victory: Apples.")
        expect(latest_report(clan, "Отчёты")).to_contain_text("Игра окончена. Победа: Apples.")
        assert "Traceback" not in server.output()
