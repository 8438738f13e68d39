from factions.rules.world import Lead
from factions.web.gm.comparing import compare
from tests.support.factions.replays import Staged


def test_a_lead_that_is_told_again_counts_once_and_so_does_a_lie():
    world = Staged().world
    told = [
        Lead("Sect", turn, "find_name", "name", "Owl", name, confirmed=False, lie=name == "Ivan")
        for turn, name in enumerate(("Real Owl", "Ivan", "Real Owl", "Ivan"), 1)
    ]
    world.leads.extend(told)
    figures = {each.faction.name: (each.leads, each.lies) for each in compare(world)}
    assert (figures["Sect"], figures["Clan"]) == ((2, 1), (0, 0))
