"""Sport Mafia for seven to nine."""

from collections import Counter

import pytest

from mafia import store
from tests.support.mafia.moderator import Moderator
from tests.support.mafia.party import Party

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("size", "short_table", "mafia", "citizens"),
    [(9, "by_size", 2, 5), (9, "two", 1, 6), (8, "by_size", 1, 5), (7, "three", 2, 3), (10, "two", 2, 6)],
)
def test_the_site_deals_the_chosen_line_up_and_the_game_verifies(size, short_table, mafia, citizens):
    gm = Moderator(size=size, deal="site", short_table=short_table)
    dealt = Counter(player.role for player in gm.state.players.values())
    assert dealt == {"don": 1, "mafia": mafia, "sheriff": 1, "citizen": citizens}
    assert store.load(gm.check_record()) == gm.state


@pytest.mark.parametrize("size", [8, 10])
def test_only_a_short_tables_protocol_and_rules_say_that_it_is_short(size):
    gm = Moderator(size=size, deal="site").follow("dusk").rule("end")
    protocol = gm.follow("/protocol/").page.text
    assert ("house rule. The cards: don, mafia, sheriff, citizen ×5." in protocol) == (size == 8)
    assert ("Blacks at a table of 7 to 9" in protocol) == (size == 8)
    assert ("This table is short" in gm.browser.get(f"/games/{gm.slug}/rules/").text) == (size == 8)


def test_a_short_table_is_played_by_post_too():
    party = Party(size=7).deal(by_dice=True).play_at_random(1)
    assert party.state.winner
    assert party.page(7).status == 200
