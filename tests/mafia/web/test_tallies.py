"""Wherever a tally is shown, it counts each vote once and names each voter once."""

import re

import pytest

from gm.wording.text import plain
from mafia.adjudicating import verdict
from mafia.rules.roles import BAZPORS, SPORT
from mafia.wording.events import Narrator
from tests.support.client import Browser
from tests.support.mafia import finished
from tests.support.mafia.by_post import own, review
from tests.support.mafia.moderator import Moderator
from tests.support.mafia.party import Party
from tests.support.mafia.players import SPORT_ROLES

pytestmark = pytest.mark.django_db

FOR_THREE = "7 Mole, 8 Heron, 9 Viper; not cast, and so counted here: 10 Bear"


def test_five_to_four_reads_as_five_to_four_on_every_page_of_a_game_by_post():
    party = Party(auto_publish=False).deal().until("speeches")
    party.rule("disqualify", 6)
    party.publish()
    party.play({1: finished.speaking(nominate=2), 2: finished.speaking(nominate=3)})
    number = party.turn.number
    party.play({seat: {"vote": 2 if seat < 6 else 3} for seat in (1, 2, 3, 4, 5, 7, 8, 9)})
    report = party.player(1).get(f"{party.url}seats/1/reports/{number}/")
    pages = [party.page(1), party.page(1, "days/1/"), report, own(party), review(party, number)]
    for seat in (8, 9, 10):
        party.rule("disqualify", seat)
        party.publish()
    link = finished.public_link(party)
    turn = next(each for each in Browser().get(link).links if re.search(r"/\d+/$", each))
    pages.append(Browser().get(re.sub(r"/\d+/$", f"/{number}/", turn)))

    for page in pages:
        assert set(page.texts("dt")) & {"2 Fox 5", "3 Lynx 4"} == {"2 Fox 5", "3 Lynx 4"}, page.url
        assert FOR_THREE in page.texts("dd"), page.url
        assert not [each for each in page.texts("dt") if "cast" in each], page.url
    copies = report.texts("textarea")
    assert [text.count("Bear") for text in copies] == [1] * len(copies) != []
    votes = [row for row in finished.rows(Browser().get(link + "protocol/")) if len(row) == 3]
    assert votes == [["2", "5", "1, 2, 3, 4, 5"], ["3", "4", "7, 8, 9; not cast, and so counted here: 10"]]


def test_a_live_table_announces_one_number_for_each_nominee():
    gm = Moderator().rule("disqualify", 6).until("speeches-1-1").pick(2).next().pick(3).until("vote-1")
    assert gm.hands([1, 2, 3, 4, 5], []).page.texts("dt") == ["2 Fox 5", "3 Lynx 4"]


def test_a_scenarios_account_names_each_voter_once():
    day = {"nominations": [[1, 2], [2, 3]], "votes": [{"2": [1, 2, 3, 4, 5, 6], "3": [7]}]}
    account = verdict(SPORT, {"game": SPORT, "roles": SPORT_ROLES, "rounds": [day]}, None).account
    rows = [line for line in account.splitlines() if line.startswith("      ")][:3]
    assert [re.findall(r"\d+", row) for row in rows[:2]] == [list("2123456"), [*"3789", "10"]]
    assert account.count("cast") == 1


def test_a_lone_defendant_has_no_vote_and_so_does_not_abstain():
    party = Party(BAZPORS).deal().until("accusations")
    party.play({seat: {"accuse": [9]} for seat in range(1, 5)})
    party.until("vote").play({seat: {"vote": 9} for seat in range(1, 9)})
    tally = party.seat(1).reports.latest("turn__number").events[0]
    rows = Narrator.of(party.state).line(tally).rows
    assert [(plain(row.label), row.count) for row in rows] == [("9 Viper", 8), ("Abstained", 1)]
