"""A turn in review that has one of everything that needs the GM's eye."""

from gm.turns import resolving
from tests.support.factions import script
from tests.support.factions.large_game import LargeGame

REQUEST = "Заплатим 30 монет тому, кто освободит нашего человека. Можно объявить об этом в новостях?"
FACTIONS = {
    "Дети яблока": "sect",
    "Портовая семья": "mafia",
    "Девятый отдел": "police",
    "Новый рассвет": "sect",
    "Синдикат доков": "mafia",
}


def eventful_turn(name="eventful"):
    """Five factions and 20 orders, in Russian. A notebook is seized, and a code is mistyped."""
    large = LargeGame(name, 6, FACTIONS, "ru")
    large.give_orders(4, FACTIONS)
    resolving.advance(large.close())
    large.fill_up(6)
    large.publish()
    world = large.world
    plans = {faction: script.orders(world, faction, 4) for faction in FACTIONS}
    sect, clan, squad, *_others = FACTIONS
    (carrier,) = (each.carrier for each in world.notebooks.values() if each.faction == sect)
    plans[clan][0] = {"do": "attack", "by": plans[clan][0]["by"], "target": carrier, "mode": "kill"}
    plans[squad][0] = {"do": "attack", "by": plans[squad][0]["by"], "target": world.free(clan)[0].code[:-1]}
    for seat in large.seats:
        large.send(seat, {"orders": plans[seat.title]}, REQUEST if seat.title == clan else "")
    resolving.advance(large.close())
    log = large.turn.draft().log
    attack = next(each["data"] for each in log if each["code"] == "roll" and each["during"] == [clan, 0])
    large.rule({"do": "faces", "key": attack["key"], "faces": [8] * len(attack["faces"])})
    return large
