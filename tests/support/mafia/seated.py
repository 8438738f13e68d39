"""A game that is played through the contract, with no database."""

from dice import Dice
from gm.contract.rules import INTERRUPT
from mafia.rules.game import Mafia
from mafia.rules.roles import SPORT
from mafia.rules.view import view_from
from tests.support.mafia.players import BAZPORS_ROLES, SPORT_ROLES

DICE = Dice("secret", (), 0)


class Seated:
    def __init__(self, variant=SPORT, size=10, **settings):
        """At the first day's speeches, with the roles of `tests.support.mafia.players`."""
        self.rules = Mafia(variant)
        self.state = self.rules.opening(settings)
        roles = SPORT_ROLES if variant == SPORT else BAZPORS_ROLES[:size]
        self.play({seat: {"name": f"P{seat}"} for seat in range(1, size + 1)}, {"do": "deal", "roles": roles})
        self.play()

    def play(self, sent=None, *rulings):
        self.last = self.rules.resolve(self.state, sent or {}, rulings, DICE)
        self.state = self.rules.after(self.state, self.last.snapshot)
        return self

    def until(self, step):
        while self.state.step != step:
            self.play()
        return self

    def rule(self, do, *seats, sent=None, **more):
        return self.play(sent, INTERRUPT, *({"do": do, "seat": seat, **more} for seat in seats))

    def foul(self, *seats, offence="gestures", sent=None):
        return self.rule("foul", *seats, offence=offence, sent=sent)

    def view(self, seat):
        return view_from(self.state, seat)

    def told(self, code, seat=None):
        """In the last phase, to that seat or else in the GM's log."""
        events = self.last.reports[seat] if seat else self.last.log
        return [event["data"] for event in events if event["code"] == code]
