"""Short games with rigged dice, played by the real rules and read back as the replay reads them."""

import json

from dice import Dice
from factions.replay.history import History
from factions.replay.story import Story
from factions.rules import report, snapshot
from factions.rules.classes import AUTHORS, table_of
from factions.rules.game import play_out
from factions.rules.rulings.applying import RULING, TurnRulings
from factions.rules.world import Settings
from gm.wording.text import plain
from tests.support.factions.positions import position

#: Everybody has one die for everything, and no two classes cost the same.
TABLE = table_of({class_: (10 + place, 1, 1, 1, 1) for place, class_ in enumerate(AUTHORS)})


class Rigged(Dice):
    """Every die of a kind of order, or of a "defence", shows one face. Any other shows 2: nothing."""

    def __init__(self, turn, faces):
        super().__init__("secret", [], turn)
        self.faces = faces

    def roll(self, key, size):
        if key[1] == "initiative":
            return super().roll(key, size)
        return (self.faces.get("defence" if key[-1] == "defence" else key[1], 2),) * size


def record(world, events):
    return json.loads(json.dumps([snapshot.dump(world), report.log(events)]))


class Staged:
    def __init__(self):
        rosters = {"Sect": "Shade Lens Clerk", "Clan": "Kid Crowbar Owl", "Squad": "Granite Shield Intern"}
        settings = Settings(classes=TABLE, informers=False)
        self.world = position(settings, carrier="Shade", sponsors={"Purse": "Clan"}, **rosters)
        self.records = [record(self.world, [])]

    def play(self, *rulings, dice=None, **orders):
        """Each keyword is a faction and its orders. Gives the leads that were lies."""
        sent = {self.world.factions[name].seat: {"orders": listed} for name, listed in orders.items()}
        turn_rulings = TurnRulings([RULING.validate_python(ruling) for ruling in rulings])
        result = play_out(self.world, sent, turn_rulings, Rigged(self.world.turn, dice or {}))
        assert not turn_rulings.void
        assert all(event.data["status"] != "rejected" for event in result.events if event.code == "order")
        self.world = result.world
        self.records.append(record(result.world, result.events))
        return [lead for lead in self.world.leads if lead.lie and lead.turn == self.world.turn - 1]

    @property
    def story(self):
        return Story(History(self.records))


def rename(code, what="character", **new):
    return {"do": "rename", "changes": [{"what": what, "code": code, **new}]}


def read(texts):
    return " ".join(plain(getattr(text, "text", text)) for text in texts)
