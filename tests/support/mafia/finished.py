"""Short games that are over, with the roles of `players`, and ways to read their pages."""

import re

from gm.games import lifecycle, live, sharing
from gm.models import Game
from mafia import store
from mafia.rules.roles import BAZPORS, SPORT
from mafia.rules.settings import Settings
from tests.support.client import words
from tests.support.mafia.party import NAMES, Party, account
from tests.support.mafia.players import SPORT_ROLES


def rows(page):
    """The cells of every table's rows."""
    lines = re.findall("<tr>(.*?)</tr>", page.html, re.S)
    return [[words(cell) for cell in re.findall("<t[hd].*?</t[hd]>", line, re.S)] for line in lines]


def in_order(text, *parts):
    for part in parts:
        assert part in text, f"No {part!r} in the rest: {text}"
        text = text.partition(part)[2]


def speaking(text="", **more):
    return {"speech": text, **more}


def sport(**settings):
    """The town wins. 1 is shot and names two blacks, 8 is voted out, and 9 and 10 are disqualified."""
    party = Party(**settings).deal().until("speeches")
    party.play({1: speaking("I trust **nobody**.", nominate=8), 2: speaking(nominate=3)})
    party.play({seat: {"vote": 8} for seat in (1, 2, 3, 4, 5, 7)} | {8: {"vote": 3}})
    party.until("night").play({7: {"sheriff": 9}, 9: {"shot": 1}, 10: {"shot": 1, "don": 2}})
    party.play({1: speaking(best_move=[2, 9, 10])})
    party.rule("foul", 9, offence="insult")
    party.rule("disqualify", 10)
    return party


def bazpors(pause=lambda: None):
    """The town wins after a trade and an interrogation. `pause` comes after each of the night's actions."""
    party = Party(BAZPORS).deal().until("accusations")
    party.play({1: {"accuse": [4, 5]}, 2: {"accuse": [4]}})
    night = {1: {"trade": {"give": 3, "target": 9}}, 4: {"detective": 2}, 5: {"doctor": 5}}
    for seat, content in (night | {6: {"suspects": [2, 1]}, 7: {"link": 10}}).items():
        party.send(seat, **content)
        pause()
    party.until("choice").play({6: {"proceed": True}})
    party.play({4: {"vote": 2}, 5: {"vote": 2}, 9: {"vote": 1}})
    party.rule("disqualify", 1)
    party.rule("disqualify", 9)
    return party


def public_link(party):
    lifecycle.finalise(party.game, party.referee)
    sharing.share(party.game, party.referee)
    return "/replay/" + party.game.share.link.partition("/replay/")[2]


class Evening:
    """A sport game at a live table, after the deal."""

    def __init__(self, names=NAMES[:10], gm="gm", title="Tuesday", **settings):
        self.referee = account(gm)
        new = Game(gm=self.referee, kind_key=SPORT, title=title, language="en")
        new.settings = Settings(speeches="in_turn", **settings).of(SPORT)
        self.slug = live.create(new, [{"name": name} for name in names]).slug
        self.rule("deal", roles=SPORT_ROLES)

    @property
    def game(self):
        return Game.objects.get(slug=self.slug)

    def rule(self, do, **more):
        game = self.game
        live.rule(game, live.mark(game), {"do": do, **more}, "", self.referee)
        return self

    def go_on(self, **content):
        """With what the speaker says, if somebody has the floor."""
        game = self.game
        tap = {seat: speaking(**content) for seat in store.load(game).speakers[:1]}
        live.go_on(game, live.mark(game), self.referee, tap)
        return self

    def step_back(self):
        live.step_back(self.game, live.mark(self.game), self.referee)

    def town_wins(self):
        for seat in (8, 9, 10):
            self.rule("disqualify", seat=seat)
        return self

    def draw(self):
        return self.rule("end", winners=[])
