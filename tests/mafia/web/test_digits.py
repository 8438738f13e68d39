"""A Persian page of a Mafia game writes Persian digits alone, and leaves what people typed as it is."""

import re
from html import unescape

import pytest

from gm.models import Game
from gm.web.digits import in_persian
from mafia.rules.roles import BAZPORS, SPORT
from tests.support.client import Browser
from tests.support.mafia import finished, party
from tests.support.mafia.moderator import Moderator

#: Whatever people type here has this number, which the site itself never writes.
TYPED = "7777"


@pytest.mark.parametrize(
    ("html", "written"),
    [
        ('<a href="/1/">روز 12.</a> 0.25 57%', '<a href="/1/">روز ۱۲.</a> ۰٫۲۵ ۵۷٪'),
        ('<option value="3">3</option>', '<option value="3">۳</option>'),
        ("&#39;4&#x27; S4 SHA-256 3fa9", "&#39;۴&#x27; S4 SHA-256 3fa9"),
        ('<bdi>1</bdi> <bdi dir="ltr">2</bdi>', '<bdi>1</bdi> <bdi dir="ltr">۲</bdi>'),
        ('<div class="a prose"><div>1</div>2</div>3', '<div class="a prose"><div>1</div>2</div>۳'),
        ("<textarea>1</textarea><code>2</code><p>3</p>", "<textarea>1</textarea><code>2</code><p>۳</p>"),
        ("5. گرگ &amp; 5، 6", "۵. گرگ &amp; 5، ۶"),
    ],
)
def test_only_the_sites_own_numbers_change(html, written):
    assert in_persian(html, ["گرگ & 5", "6"]) == written


def faults(user, *starts, most=45):
    """Reads one page of each shape that links lead to. Gives the words with the wrong digits, by address."""
    browser, waiting, seen, found = Browser(user), list(starts), set(), {}
    while waiting and len(seen) < most:
        url = waiting.pop(0)
        if (shape := re.sub(r"(?<=[/=])\d+", "N", url)) in seen:
            continue
        seen.add(shape)
        page = browser.get(url, accept_language="fa")
        if "<body" not in page.html:
            continue
        body = re.sub(r"<(textarea|code|pre)\b.*?</\1>", "", page.html.partition("<body")[2], flags=re.S)
        words = unescape(re.sub("(^|<)[^>]*>", " ", body)).split()
        latin = [each for each in words if re.search("[0-9]", each.replace(TYPED, ""))]
        wrong = [each for each in latin if not re.search("[A-Za-z]", each)]
        if wrong := wrong + [each for each in words if in_persian(TYPED) in each]:
            found[url] = wrong
        links = (link.partition("#")[0] for link in page.links)
        waiting += [link for link in links if re.match(f"/({SPORT}|{BAZPORS}|replay|games/(?!new))", link)]
    assert len(seen) > 2
    return found


@pytest.fixture
def names(db, monkeypatch):
    monkeypatch.setattr(party, "NAMES", [f"{name} {TYPED}" for name in party.NAMES])


def test_a_game_by_post(names):
    table = party.Party().deal().until("speeches")
    Game.objects.update(title=f"Friday {TYPED}")
    table.play({1: finished.speaking(f"I say {TYPED}.", nominate=8), 2: finished.speaking(nominate=3)})
    table.gm.get(f"/{SPORT}/{table.slug}/gm/seats/2/disqualify/").form_with("reason").send(
        reason=f"Rule {TYPED}"
    )
    assert faults(table.seat(1).user, table.desk(1)) == {}
    assert faults(table.referee, table.url) == {}


def test_the_results_and_the_public_replay(names):
    assert faults(None, finished.public_link(finished.bazpors())) == {}
    game = finished.Evening(party.NAMES[:10], title=f"Tuesday {TYPED}").town_wins().game
    assert faults(game.gm, game.get_absolute_url(), f"/{SPORT}/rating/", f"/{SPORT}/table/", most=9) == {}


def test_a_live_table(db):
    table = Moderator().next().next()
    assert faults(table.user, table.url, f"{table.url}roles/", f"{table.url}rule/", most=3) == {}
