"""The rating of sport Mafia, and its CSV."""

import csv
import io
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gm.archive import exporting, importing
from gm.turns import rulings
from mafia.rules.roles import BAZPORS
from mafia.rules.sport.points import Score
from mafia.web.club import spreadsheet
from mafia.web.club.ranking import Result, ranking
from mafia.web.club.records import records
from mafia.web.club.roster import Roster
from mafia.web.club.spreadsheet import DIALECTS
from mafia.web.results import best
from tests.support.client import Browser, committing
from tests.support.mafia.finished import Evening, rows
from tests.support.mafia.party import NAMES, Party, account

RATING = "/sport-mafia/rating/"


def played(name, points=3, account="", best_move=0, best_player=False):
    return Result(account, name, points > 0, Score(points, best_move, float(best_player)), best_player)


def ranked(results):
    return ranking(Roster(results).by_player(results))


def read(content, delimiter=","):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def test_equal_points_share_a_place_although_floats_would_part_them():
    ranks = ranked(
        [
            *(played("Owl", 0.1), played("Owl", 0.2), played("Fox", 0.3), played("Hare", -1)),
            *(played("Lynx", 3, best_move=0.25, best_player=True), played("Lynx", 0)),
        ]
    )
    assert [(r.place, r.player, r.games, r.wins, str(r.points), str(r.average)) for r in ranks] == [
        (1, "Lynx", 2, 1, "4.25", "2.13"),
        (2, "Fox", 1, 1, "0.3", "0.30"),
        (2, "Owl", 2, 2, "0.3", "0.15"),
        (4, "Hare", 1, 0, "-1.0", "-1.00"),
    ]
    assert [(rank.best_moves, rank.best_player) for rank in ranks[:2]] == [(1, 1), (0, 0)]


def test_a_name_joins_the_account_or_the_name_that_it_matches_but_two_accounts_stay_apart():
    by_post = [played("Fox", account=each) for each in ("grey-owl", "a-b", "ab")]
    at_a_table = [played(name) for name in ("Grey Owl", "Fox", "ёжик", "Ежик", "a-b")]
    games = {rank.player: rank.games for rank in ranked(by_post + at_a_table)}
    assert games == {"grey-owl": 2, "a-b": 2, "ab": 1, "Fox": 1, "Ежик": 2}


@pytest.mark.parametrize(
    "name",
    [
        *(
            "=1+1",
            "+7",
            "-Owl",
            "@SUM(A1)",
            "＝1",
            "'quoted",
            '"=1"',
            "#N/A",
            "007",
            "1-2",
            "1e5",
            "12:30",
            "۱۲",
        ),
        *(
            "TRUE",
            "false",
            "Истина",
            "March 1",
            "Jan 1 2020 10:00 AM",
            "SEPT2",
            "мая 9",
            "USD 5",
            "(5)",
            "50%",
        ),
    ],
)
def test_a_name_that_a_spreadsheet_would_convert_gets_an_apostrophe(name):
    assert read(spreadsheet.write([[name]], DIALECTS["comma"])) == [[f"'{name}"]]


@pytest.mark.parametrize("dialect", DIALECTS.values())
def test_other_names_are_kept_and_no_cell_is_a_formula_whichever_delimiter_splits_it(dialect):
    kept = ["Owl", "player1", "Agent 007", "Mark", "Ёжик в тумане", "علی", 'The "Don", Sr; II', "Jean-Luc"]
    assert read(spreadsheet.write([kept], dialect), dialect.delimiter) == [kept]
    content = spreadsheet.write(
        [[1, name] for name in ("a;=1+1", 'a,"@x', "\t=1", "a\r=1", "a; -1")], dialect
    )
    for delimiter in ",;":
        cells = [cell for row in read(content, delimiter) for cell in row]
        assert [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))] == []


def test_numbers_are_bare_with_the_dialects_own_point():
    row = [10, Decimal("100.0"), Decimal("-1.50"), Decimal("0.00")]
    written = [spreadsheet.write([row], each).decode("utf-8-sig") for each in DIALECTS.values()]
    assert written == ["10,100,-1.5,0\r\n", "10;100;-1,5;0\r\n"]


def test_the_page_and_its_file_sum_a_gms_games_in_the_period_of_his_time_zone(db, time_machine):
    time_machine.move_to("2031-03-07 22:00Z", tick=False)
    party = Party(points={"citizen_win": 2.5}).deal()
    for seat in (8, 9, 10):
        party.rule("disqualify", seat)
    best.name(party.game, 2, party.referee)
    time_machine.move_to("2031-03-09 12:00Z", tick=False)
    evening = Evening(["FOX", "007", *NAMES[2:10]]).town_wins()
    party.referee.time_zone = "Asia/Tokyo"
    party.referee.save()

    page = party.gm.get(RATING)

    assert RATING in party.gm.get("/").links
    assert rows(page)[1:3] == [
        ["1", "mole", "2", "2", "8", "4.00", "0", "0"],
        ["2", "fox", "2", "2", "6.5", "3.25", "0", "1"],
    ]
    protocols = [f"/sport-mafia/{each.slug}/gm/protocol/" for each in (evening, party)]
    assert [link for link in page.links if "protocol" in link] == protocols
    form = page.form_with("since")
    assert "No game of yours ended in this period." in form.send(until="2031-03-07").text
    first = form.send(since="2031-03-08", until="2031-03-08")
    assert [link for link in first.links if "protocol" in link] == protocols[1:]
    assert form.send(since="2031-03-09", until="2031-03-08").faults == {"until"}
    assert form.send(since="yesterday").faults == {"since"}

    download = party.gm.client.get(RATING + next(link for link in first.links if "csv" in link))
    assert "rating-since-2031-03-08-until-2031-03-08.csv" in download["Content-Disposition"]
    assert read(download.content)[2] == ["2", "fox", "1", "1", "3.5", "3.5", "0", "1"]
    in_russian = party.gm.get(RATING, accept_language="ru")
    download = party.gm.client.get(RATING + next(link for link in in_russian.links if "csv" in link))
    assert [row[1:5] for row in read(download.content, ";") if row[1] in ("fox", "'007")] == [
        ["fox", "2", "2", "6,5"],
        ["'007", "1", "1", "3"],
    ]
    assert [party.gm.get(url).status for url in ("/bazpors/rating/", f"{RATING}?csv=xls")] == [404, 404]


def test_field_fault_10_only_published_endings_of_his_own_sport_games_count(db):
    counts, taken_back = Evening().draw(), Evening().draw()
    gm = counts.referee
    taken_back.step_back()
    others = Evening(gm="other").draw()
    importing.create(importing.check_file(exporting.whole(others.game).text().encode()), gm)
    in_review, bazpors = Party(auto_publish=False).deal(), Party(BAZPORS).deal()
    for party in (in_review, bazpors):
        with committing():
            rulings.end(party.game, 1, [], "Late", gm)
    assert (in_review.turn.status, bazpors.game.over) == ("review", True)

    with CaptureQueriesContext(connection) as for_one:
        assert [each.game.slug for each in records(gm)] == [counts.slug]
    in_review.publish()
    others.game.co_gms.add(gm)
    with CaptureQueriesContext(connection) as for_three:
        assert [each.game.slug for each in records(gm)] == [
            counts.slug,
            others.slug,
            in_review.slug,
        ]
    assert len(for_three) == len(for_one)
    assert rows(Browser(account("owl")).get(RATING)) == []
