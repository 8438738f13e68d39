"""The easy bot."""

from collections import Counter

from factions import bot
from factions.bot import easy
from factions.rules.plan import check_orders
from factions.rules.view import view_of
from factions.rules.world import Settings
from factions.simulator.match import Match


def orders_of(player):
    """How many of each kind three such bots give in ten turns. All must be legal."""
    given = Counter()
    for seed in "abc":
        match = Match(seed, Settings(turn_limit=10), players=dict.fromkeys((1, 2, 3), player))
        for played in list(match.turns())[1:]:
            for faction in played.before.playing():
                view, orders = view_of(played.before, faction.name), played.sent[faction.seat].orders
                assert not any(each.refusal for each in check_orders(view, orders, view.receiver))
                given.update(order.do for order in orders)
    return given


def test_it_strikes_far_less_than_the_hard_one_and_robs_more():
    mild, hard = orders_of(easy.plan), orders_of(bot.plan)
    assert 0 < mild["attack"] + mild["write"] < (hard["attack"] + hard["write"]) / 2
    assert mild["rob"] > hard["rob"]
