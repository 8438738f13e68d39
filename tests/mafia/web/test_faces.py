"""A seat's face follows from its name, and a role has its icon only for those who know it."""

import re

from gm.web.pictures import face
from mafia.rules.roles import SPORT
from mafia.wording.terms import ROLES, role_icon
from tests.support.client import Browser
from tests.support.mafia import finished
from tests.support.mafia.party import NAMES, Party


def faces(html):
    return re.findall(r'<span class="face [^>]*><img[^>]*></span>', html)


def icons(page):
    return {role for role in ("sheriff", "mafia", "don") if role_icon(role) in page.html}


def test_every_role_has_an_icon_that_exists():
    assert all("<svg" in role_icon(role) for role in ROLES)


def test_the_table_ribbons_the_dead_and_shows_a_seat_only_the_roles_that_it_knows(db):
    party = Party(SPORT).deal().until("speeches")
    party.rule("disqualify", 3)
    citizen = party.page(1)
    seats = citizen.html.partition('id="seats"')[2].partition("</section>")[0]
    assert faces(seats) == [face(name, "dead" if name == "Lynx" else "") for name in NAMES[:10]]
    assert faces(citizen.html.partition("<main")[0]) == [face("Owl", "")]
    assert [icons(each) for each in (citizen, party.page(7), party.page(9))] == [
        set(),
        {"sheriff"},
        {"mafia", "don"},
    ]


def test_a_visitor_sees_the_winners_faces(db):
    page = Browser().get(finished.public_link(finished.sport()))
    winners = faces(page.html.partition("victors")[2].partition("</ul>")[0])
    assert winners == [face("Owl", "dead"), *(face(name, "") for name in NAMES[1:7])]
    assert Browser().client.get(re.search('src="(.*?)"', winners[0])[1]).status_code == 200
