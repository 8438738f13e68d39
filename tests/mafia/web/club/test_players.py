"""Renaming, merging and linking a club's players, extra points, seasons and the public link."""

from datetime import timedelta

import pytest

from gm.games import lifecycle
from mafia.web.club.players import newcomers
from tests.support.client import Browser
from tests.support.mafia import finished
from tests.support.mafia.club import PAST_GAMES, RATING, confirm, player_page, preview, standings
from tests.support.mafia.finished import Evening, rows
from tests.support.mafia.party import NAMES, account

SETTINGS = f"{RATING}settings/"


@pytest.fixture
def gm(db):
    """Its club has the two past games."""
    browser = Browser(account("gm"))
    confirm(preview(browser, PAST_GAMES))
    return browser


def press(page, value, **typed):
    (form,) = (form for form in page.forms if value in dict(map(reversed, form.buttons)))
    return form.send(value, **typed)


def secret_link(page, key):
    return (
        "/sport-mafia/"
        + page.html.partition(f'id="link-{key}"')[2].partition("/sport-mafia/")[2].split('"')[0]
    )


def test_field_fault_30_a_mistyped_name_is_merged_and_the_merge_undone_after_a_renaming(gm):
    Evening(["Сава", *NAMES[1:10]]).town_wins()
    assert newcomers(gm.user, ["сова", "Лис", "Кит"]) == {"Лис": "Лиса", "Кит": None}
    assert newcomers(gm.user, ["Лиса", "Лис"]) == {"Лис": None}

    page = press(player_page(gm, "Сава"), "merge", into="Сова")
    assert (standings()["Сова"], "Сава" in standings()) == ((3, 12.5), False)
    page = press(page, "rename", name="Филин")
    Evening(["СОВА", *NAMES[1:10]]).draw()
    assert (standings()["Филин"], page.texts("h1")) == ((4, 12.5), ["Филин"])

    press(page, "Сава")
    assert [standings()[name] for name in ("Филин", "Сава")] == [(3, 9.5), (1, 3)]
    assert standings("other") == {}


def test_a_correction_that_would_confuse_two_people_is_refused(gm):
    before = standings()
    assert "sat at one table" in press(player_page(gm, "Сова"), "merge", into="Лиса").text
    refused = press(player_page(gm, "Сова"), "rename", name="лиса")
    assert ("another player's name" in refused.text, refused.form_with("name")["name"]) == (True, "лиса")
    assert press(player_page(gm, "Сова"), "rename", name="\u3164").faults == {"name"}
    press(player_page(gm, "Сова"), "rename", name="Филин")
    assert "another player's name" in press(player_page(gm, "Лиса"), "rename", name="Сова").text
    press(player_page(gm, "Филин"), "rename", name="Сова")
    assert standings() == before


def test_extra_points_are_given_once_follow_their_game_and_can_be_removed(gm):
    evening = Evening(["Сова", *NAMES[1:10]]).town_wins()
    page = player_page(gm, "Сова")
    assert press(page, "extra", points="0", reason="").faults == {"points", "reason"}
    for _tap in range(2):
        after = press(page, "extra", points="-1,5", reason="<b>Late</b>")
    assert (standings()["Сова"], "<b>Late</b>" in after.text) == ((3, 11), True)
    assert rows(after)[1:] == [
        ["citizen", "1", "1", "1.5"],
        ["sheriff", "1", "1", "4.5"],
        ["don", "1", "1", "5"],
    ]
    assert 'points="76,260 256,188 436,108 616,84"' in after.html

    correct = f"/sport-mafia/{evening.slug}/gm/correct/"
    gm.get(correct).form_with("title").send(title="Trial", counted=False)
    assert (standings()["Сова"], "Trial not counted" in gm.get(RATING).text) == ((2, 9.5), True)
    gm.get(correct).form_with("title").send(counted=True)
    penalty = next(value for form in after.forms for name, value in form.buttons if name == "cancel")
    press(after, penalty)
    assert standings()["Сова"] == (3, 12.5)


def test_a_season_names_a_period_in_which_too_few_games_give_no_place(gm):
    press(gm.get(SETTINGS), "season", name="Spring", since="2024-03-01", least="3")
    press(gm.get(f"{SETTINGS}?season=Spring"), "season", name="Spring 24", least="2")
    (season,) = (link for link in gm.get(RATING).links if "since" in link)
    table = rows(gm.get(RATING + season))[1:]
    assert [" ".join(row[:2]) for row in table] == [
        *("1 Сова", "2 Волк", "2 Заяц", "2 Лиса", "2 Рысь", "6 Крот", "7 Ёж"),
        *("– 007", "– Бобр", "– Лось"),
    ]
    assert b'\r\n,"\'007",1,' in gm.client.get(f"{RATING}{season}&csv=comma").content
    assert "Spring" not in press(gm.get(SETTINGS), "Spring 24").text


def test_only_its_holder_links_an_account_which_brings_his_games_and_shows_him_the_rating(gm):
    party, owl = finished.sport(), Browser(account("owl"))
    lifecycle.finalise(party.game, party.referee)
    apart, club = standings(), f"{RATING}of/gm/"
    link = secret_link(press(player_page(gm, "Сова"), "invite"), "player")
    asked = owl.get(link)
    assert (standings(), owl.get(club).status) == (apart, 404)

    page = press(asked, "yes")
    assert standings()["Сова"] == (3, apart["Сова"][1] + apart["owl"][1])
    assert (page.url, club in owl.get(RATING).links) == (club, True)
    assert Browser(account("fox")).get(link).status == 404
    press(page, "yes")
    assert (standings(), owl.get(club).status) == (apart, 404)

    link = secret_link(press(player_page(gm, "Сова"), "invite"), "player")
    press(player_page(gm, "Сова"), "unlink")
    assert owl.get(link).status == 404


def test_the_public_link_tells_nothing_of_a_game_that_may_go_on_and_names_no_account(gm, time_machine):
    time_machine.move_to("2031-03-07 20:00Z", tick=False)
    gm, anybody = Browser(gm.user), Browser()
    link = secret_link(press(gm.get(SETTINGS), "share"), "rating")

    def seen():
        return [
            anybody.get(link + query).stable for query in ("", "?player=Сова", "?player=Fox", "?csv=comma")
        ]

    before = seen()
    evening = Evening(["СОВА", *NAMES[1:10]])
    assert seen() == before
    evening.town_wins()
    party = finished.sport()
    party.game.seats.filter(number=1).update(user=account("private-name"))
    assert seen() == before

    time_machine.shift(timedelta(minutes=15))
    assert [row[2] for row in rows(anybody.get(link)) if row[1] in ("СОВА", "Fox")] == ["3", "1"]
    evening.step_back()
    assert seen() == before
    lifecycle.finalise(party.game, party.referee)
    page = anybody.get(link)
    assert ("Owl" in page.text, "private-name" in page.html, party.slug in page.html) == (True, False, False)
    assert [anybody.get(f"{link}?player={name}").status for name in ("Owl", "private-name")] == [200, 404]
    press(gm.get(SETTINGS), "withdraw")
    assert anybody.get(link).status == 404


def test_an_accounts_name_stays_private_when_a_player_is_merged_into_it_or_seated_under_it(gm):
    party, link = finished.sport(), secret_link(press(gm.get(SETTINGS), "share"), "rating")
    party.game.seats.filter(number=1).update(user=account("private-name"))
    press(player_page(gm, "Сова"), "merge", into="private-name")
    assert rows(Browser().get(link))[1][1:3] == ["Сова", "2"]

    lifecycle.finalise(party.game, party.referee)
    lifecycle.finalise(Evening(["private-name", *NAMES[1:10]]).town_wins().game, party.referee)
    assert rows(Browser().get(link))[1][1:3] == ["Owl", "4"]
