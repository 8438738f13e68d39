"""A Mafia game by post with its GM and players, and short ways to move it on."""

import random
from functools import cache

from gm.games import lifecycle, seating
from gm.models import Game, User
from gm.turns import closing, publishing, resolving, rulings
from gm.turns.submitting import Sending, submit
from mafia import store
from mafia.rules.roles import SPORT
from mafia.rules.settings import Settings
from mafia.rules.view import offered, with_posts
from tests.support.client import Browser, committing
from tests.support.mafia.players import BAZPORS_ROLES, SPORT_ROLES, choose
from tests.support.staged import Staged

NAMES = [
    "Owl",
    "Fox",
    "Lynx",
    "Hare",
    "Crow",
    "Wolf",
    "Mole",
    "Heron",
    "Viper",
    "Bear",
    "Otter",
    "Stag",
    "Wren",
]


def account(name):
    return User.objects.filter(username=name).first() or User.objects.create_user(name)


class Party(Staged):
    def __init__(self, variant=SPORT, size=10, auto_publish=True, gm="gm", **settings):
        """Every seat is taken, and nobody has said that he is ready."""
        self.variant, self.referee = variant, account(gm)
        new = Game(gm=self.referee, kind_key=variant, title="Friday", language="en", turn_hours=24)
        new.settings, new.auto_publish = Settings(**settings).of(variant), auto_publish
        game = lifecycle.create(new, size)
        self.slug, self.url, self.gm = game.slug, game.get_absolute_url(), Browser(self.referee)
        for seat in game.seats.all():
            seating.join(seat, account(NAMES[seat.number - 1].lower()))
        self.player = cache(lambda number: Browser(self.seat(number).user))

    @property
    def state(self):
        return store.load(self.game)

    def desk(self, seat):
        return f"/{self.variant}/{self.slug}/{seat}/"

    def page(self, seat, path=""):
        return self.player(seat).get(self.desk(seat) + path)

    def deal(self, by_dice=False):
        """Unless by the dice, the roles are those of `tests.support.mafia.players`, in seat order."""
        seats = [seat.number for seat in self.game.seats.all()]
        for seat in seats:
            self.send(seat, name=NAMES[seat - 1])
        if not by_dice:
            roles = SPORT_ROLES if self.variant == SPORT else BAZPORS_ROLES[: len(seats)]
            self.turn.rulings.create(
                author=self.referee, content={"do": "deal", "roles": roles}, reason="Cards"
            )
        lifecycle.start(self.game, self.referee)
        resolving.advance(self.turn.pk)
        self.publish()
        return self

    def send(self, number, ready=True, **content):
        seat, turn = self.seat(number), self.turn
        saved = turn.submission_of(seat)
        sending = Sending(
            turn.number, saved.revision if saved else 0, content, ready, f"salt{number}of{turn.number}"
        )
        with committing():
            return submit(seat, seat.user, sending)

    def publish(self):
        if (turn := self.turn).status == "review":
            publishing.publish(self.game, turn.number, turn.draft().number, self.referee)

    def play(self, sent=None):
        """One phase, from what these seats send."""
        number = self.turn.number
        for seat, content in (sent or {}).items():
            self.send(seat, **content)
        with committing():
            closing.close_now(self.game, number, self.referee)
        self.publish()

    def until(self, step):
        """Plays up to a step, with everybody silent."""
        while self.state.step != step:
            self.play()
        return self

    def rule(self, do, seat, **more):
        with committing():
            rulings.interrupt(
                self.game, self.turn.number, {"do": do, "seat": seat, **more}, "Seen", self.referee
            )

    def play_at_random(self, seed, phases=500):
        rng = random.Random(seed)
        for _phase in range(phases):
            state, sent = self.state, {}
            if state.winner:
                break
            for seat in self.turn.phase.actors:
                sent[seat] = choose(offered(with_posts(state, sent.values()), seat), rng)
            self.play(sent)
        return self
