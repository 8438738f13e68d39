"""Results from paper, and past games from a spreadsheet."""

from datetime import date
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from mafia.models import PaperGame
from tests.support.client import Browser
from tests.support.mafia.club import PAST_GAMES, RATING, confirm, player_page, preview, standings
from tests.support.mafia.finished import Evening
from tests.support.mafia.party import NAMES, account
from tests.support.mafia.players import SPORT_ROLES

RIGHT = {"Сова": (2, 9.5), "Лиса": (2, 3), "Ёж": (2, -1.25), "Крот": (2, 0)}
RIGHT |= dict.fromkeys(("Заяц", "Рысь", "Волк"), (2, 3)) | dict.fromkeys(("Бобр", "Лось", "007"), (1, 3))
NINE = {f"name{seat}": name for seat, name in enumerate(NAMES[:9], 1)}
NINE |= {"role7": "sheriff", "role8": "mafia", "role9": "don", "winner": "town"}


@pytest.fixture
def gm(db):
    return Browser(account("gm"))


def test_a_result_from_paper_scores_by_the_clubs_table_and_can_be_changed_and_deleted(gm):
    Evening(points={"citizen_win": 2})
    form = gm.get(f"{RATING}paper/").form_with("day")
    for _tap in range(2):
        page = form.send(**NINE, best_player=1, best_move=2, blacks=2, disqualified=[3])
    assert [standings()[name][1] for name in NAMES[:9]] == [3, 2.5, 0, 2, 2, 2, 4, 0, -1]

    page = gm.get(next(link for link in page.links if link.rstrip("/")[-1:].isdigit()))
    page.form_with("day").send(winner="mafia")
    assert [standings()[name][1] for name in NAMES[:9]] == [1, 0.5, 0, 0, 0, 0, -1, 4, 5]
    page.form_with("day").send(counted=False)
    assert standings() == {}
    # That page still showed the town's win, and has not put it back.
    assert PaperGame.objects.get().winner == "mafia"
    assert Browser(account("other")).get(page.url).status == 404
    next(form for form in page.forms if ("delete", "yes") in form.buttons).send("yes")
    assert not PaperGame.objects.exists()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"name2": "OWL"}, "One player has two seats"),
        ({"name7": "", "name8": "", "name9": ""}, "this one has 6"),
        ({"name10": "Ant"}, "Ten players are a don, two mafia"),
        ({"role8": "don"}, "at most one don"),
        ({"best_player": 7}, "neither the sheriff"),
        ({"best_move": 10}, "Nobody sat in seat 10"),
        ({"best_move": 9}, "Only a red player's"),
        ({"day": "2999-01-01"}, "has not come yet"),
    ],
)
def test_a_result_that_cannot_be_is_refused_with_all_that_was_typed(gm, typed, cause):
    page = gm.get(f"{RATING}paper/").form_with("day").send(**NINE | typed)
    assert (cause in page.text, page.form_with("day")["name1"], standings()) == (True, "Owl", {})


def test_past_games_are_previewed_and_never_doubled(gm):
    page = preview(gm, PAST_GAMES)
    assert ("New games: 2. Already in the club: 0." in page.text, standings()) == (True, {})
    assert "have changed" in page.form_with("pasted").force(confirm="stale").text
    confirm(page)
    assert "New games: 0. Already in the club: 2." in confirm(page).text
    assert (standings(), "Нашла двоих" in player_page(gm, "Сова").text) == (RIGHT, True)

    player_page(gm, "Сова").form_with("name").send("rename", name="Филин")
    assert "Already in the club: 2." in preview(gm, PAST_GAMES.replace(";1;", ";First;")).text
    mended = preview(gm, PAST_GAMES.replace("Лось", "Олень")).text
    assert "New games: 0." in mended and "Row 2: Another game has this date and name" in mended


def test_a_game_that_was_played_on_the_site_is_not_imported(gm):
    day = Evening().town_wins().game.created_at.date()
    lines = [f"{day},{name},{role},town" for name, role in zip(NAMES, SPORT_ROLES, strict=False)]
    assert (
        "New games: 0. Already in the club: 1."
        in preview(gm, "\n".join(["date,name,role,winner", *lines])).text
    )


def test_a_workbook_with_real_dates_blanks_under_them_and_its_own_totals_is_read(gm):
    book, file = Workbook(), BytesIO()
    book.active.append(["Our club"])
    book.active.append(["Date", "Nick", "Role", "Result", "Penalty", "Total", "Fouls"])
    for seat, (name, role) in enumerate(zip(NAMES, SPORT_ROLES, strict=False)):
        won = role in ("mafia", "don")
        book.active.append([None if seat else date(2024, 3, 4), name, role, int(won), 0.5, 1.3 * won, 2])
    book.active.append([None, "Total", None, None, None, 3.9])
    book.save(file)
    form = gm.get(f"{RATING}import/").form_with("pasted")
    page = form.send(chosen=SimpleUploadedFile("games.xlsx", file.getvalue()))
    assert "Columns that are not read: Fouls." in page.text and "Rows that are not read: 1, 13." in page.text
    confirm(page)
    assert [standings()[name][1] for name in NAMES[:10]] == [0] * 7 + [1.3] * 3
    assert PaperGame.objects.values_list("day", "winner").get() == (date(2024, 3, 4), "mafia")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("31.03.2024", "03/04/2024", "Row 2: In “03/04/2024” either number could be the month"),
        ("31.03.2024", "31.02.2024", "Row 2: “31.02.2024” is not a date"),
        ("Лиса;дон", "Лиса;м", "Row 3: The role “м” is unknown"),
        ("Лиса;дон;город", "Лиса;дон;мафия", "Row 2: This game's rows do not name one winner"),
        ("0,5", "1,000", "Row 2: “1,000” is not a number of points"),
        ("14.04.2024;2", "31.03.2024;1", "this one has 17"),
        ("Роль", "Кто", "No games were found"),
        ("Причина", "Ник", "The columns “Игрок” and “Ник” mean the same"),
    ],
)
def test_a_sheet_that_could_be_misread_is_refused_with_the_row_and_the_cause(gm, old, new, cause):
    page = preview(gm, PAST_GAMES.replace(old, new))
    assert cause in page.text
    assert "confirm" not in dict(page.form_with("pasted").buttons)


def test_blank_points_are_0_only_in_a_game_that_has_some_and_a_games_number_may_have_a_point(gm):
    page = preview(gm, PAST_GAMES.replace("Доп", "Баллы").replace(";1;Лиса", ";1,0;Лиса"))
    assert "Blank points count as 0 in the games that begin at these rows: 2." in page.text
    confirm(page)
    assert [standings()[name] for name in ("Сова", "Лиса", "Бобр")] == [(2, 5.5), (2, 4), (1, 0)]


def test_extra_points_follow_their_player_when_a_results_seats_are_corrected(gm):
    confirm(preview(gm, PAST_GAMES))
    address = f"{RATING}paper/{PaperGame.objects.get(title='1').pk}/"
    swapped = {"name1": "Лиса", "role1": "don", "name2": "Сова", "role2": "sheriff"}
    gm.get(address).form_with("day").send(**swapped, name3="Уж")
    assert [standings()[name][1] for name in ("Сова", "Лиса", "Уж")] == [9.5, 3, -0.25]

    gm.get(address).form_with("day").send(name3="007", name10="")
    assert standings()["007"] == (1, 0)


def test_a_gm_with_no_time_zone_is_told_of_utc_and_can_enter_a_game_after_his_midnight(db, time_machine):
    time_machine.move_to("2031-03-07 22:00Z", tick=False)
    page = Browser(account("gm")).get(f"{RATING}paper/").form_with("day").send(**NINE, day="2031-03-08")
    assert (PaperGame.objects.get().day, "dated in UTC" in page.text) == (date(2031, 3, 8), True)
