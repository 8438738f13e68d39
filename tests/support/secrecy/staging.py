"""Seeded random games, played through the real services up to some moment."""

import os
from contextlib import contextmanager, suppress
from datetime import timedelta
from random import Random

from django.db import transaction

from gm.contract.rules import Refused
from gm.games import leaving, lifecycle, practice, seating
from gm.games.talk import Talk, thread_key
from gm.models import Game, Turn, User
from gm.registry import KINDS, kind_of
from gm.turns import clock, closing, publishing, resolving, rulings, undoing
from gm.turns.prose import prose_keys, save_prose
from gm.turns.submitting import Sending, submit
from tests.support.staged import Staged

#: CI has time for seed 0 alone, whose games are short and whose surveys are brief at most moments.
SEEDS = range(int(os.environ.get("SECRECY_SEEDS", "1")))


class OverTooSoon(Exception):
    """The game does not last for as many turns as were asked for."""


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def noise(rng):
    return f"{rng.getrandbits(128):032x}"


class Table(Staged):
    """One game, and its reader. It keeps no row of the game, since their ids are among the secrets."""

    def __init__(self, subject, seed, time_machine, solo=False, level=""):
        self.subject, self.rng, self.clock = subject, Random(seed), time_machine
        time_machine.move_to("2031-03-07 09:00Z", tick=False)
        self.gm, self.slug = User.objects.create_user("gm"), noise(self.rng)[:12]
        self.players = self._practise(level) if solo else self._invite()
        #: The reader's seat; None once the readers are people who have none.
        self.number = self.rng.choice(list(self.players))
        #: Whether the draft in review is to be published in both worlds, after the mutations.
        self.publishing = False

    def _invite(self):
        """In a game that has a bot, the last seat stays free for it."""
        rng = self.rng
        new = Game(gm=self.gm, kind_key=self.subject.key, slug=self.slug, title="Rain", secret=noise(rng))
        new.language, new.settings = rng.choice(("en", "ru")), self.subject.settings(rng)
        new.turn_hours, new.close_early, new.public = 48, self.subject.closes_early, True
        seats = list(lifecycle.create(new, rng.choice(self.subject.sizes)).seats.all())
        taken = seats[:-1] if kind_of(new).tools.bot else seats
        return {seat.number: seating.join(seat, self._account(f"player{seat.number}")).user for seat in taken}

    def _practise(self, level):
        seat = practice.start(self._account("player"), KINDS[self.subject.key], "", "en", "key", "", level)
        Game.objects.update(slug=self.slug, secret=noise(self.rng))
        return {seat.number: seat.user}

    def _account(self, name):
        language, zone = self.rng.choice(("en", "ru")), self.rng.choice(("", "Asia/Tokyo"))
        user = User.objects.create_user(name, language=language, time_zone=zone)
        user.channels.create(kind="email", address=f"{name}@mail.test", confirmed=True, language="en")
        return user

    def rivals(self):
        return list(self.game.seats.exclude(number=self.number or 0))

    def wait(self):
        self.clock.shift(timedelta(minutes=self.rng.randint(1, 90)))

    def send(self, seat, rng, ready, public=None):
        game, turn = seat.game, Turn.current(seat.game)
        saved = turn.submission_of(seat)
        content = (
            self.subject.orders(game, seat.number, rng)
            if turn.number
            else self.subject.founding(game, seat.number, rng, public)
        )
        request = rng.choice(("", f"Please {noise(rng)}"))
        sending = Sending(turn.number, saved.revision if saved else 0, content, ready, noise(rng), request)
        submit(seat, seat.user or self.gm, sending)

    def everybody_sends(self, silent=0.1):
        """But for some who are silent. The first rival never is."""
        turn, first = self.turn, next(seat for seat in self.rivals() if seat.user and not seat.out)
        for seat in self.game.seats.exclude(user=None):
            if turn.is_for(seat) and (seat == first or not turn.number or self.rng.random() >= silent):
                self.wait()
                self.send(seat, self.rng, ready=not turn.number or self.rng.random() < 0.5)

    def say(self, seat, numbers, rng):
        """With no seat, the GM speaks."""
        talk = Talk(self.game, seat.user if seat and seat.user else self.gm, seat)
        talk.post(talk.thread(thread_key(numbers)), f"Word *{noise(rng)}*", noise(rng))

    def rule(self, contents, rng):
        """Those that cannot be carried out are passed over."""
        for content in contents:
            with suppress(Refused):
                rulings.add(self.turn.draft(), content, f"Because {noise(rng)}", self.gm)

    def write_prose(self, rng):
        seats = [seat.number for seat in self.game.seats.all()]
        keys = sorted({key for seat in seats for key in prose_keys(seat).values()})
        # Four digits could be a notebook's number, which publishing would refuse as a leak.
        letters = str.maketrans("0123456789", "ghijklmnop")
        prose = {key: f"Prose {noise(rng).translate(letters)}" for key in rng.sample(keys, len(keys) - 2)}
        save_prose(self.game, self.turn.number, prose, self.gm)

    def close(self):
        """No worker takes the turn up until `resolve`."""
        self.wait()
        if number := self.turn.number:
            closing.close_now(self.game, number, self.gm)
        else:
            lifecycle.start(self.game, self.gm, with_bots=True)

    def resolve(self):
        resolving.advance(self.turn.pk)

    def publish(self):
        turn = self.turn
        publishing.publish(self.game, turn.number, turn.draft().number, self.gm)

    def review_a_turn(self, last=True):
        """Up to a draft that leaves the game going with three players, the reader among them."""
        for _try in range(5):
            with transaction.atomic():
                self.everybody_sends()
                self.close()
                self.resolve()
                if last:
                    self.rule(self.subject.rulings(self, self.rng), self.rng)
                    self.write_prose(self.rng)
                draft = self.turn.draft()
                left = {each["seat"] for each in draft.standings if not each["out"]} & set(self.players)
                if draft.next_phase and self.number in left and len(left) >= 3:
                    return
                transaction.set_rollback(True)
        raise OverTooSoon

    def play(self, turns):
        """The set-up and so many turns, and then some talk and private writing."""
        for left in range(turns, -1, -1):
            self.review_a_turn(last=not left or self.rng.random() < 0.2)
            self.wait()
            self.publish()
        own, rival = self.seat(self.number), self.rng.choice(self.rivals())
        for seat, numbers in ((rival, []), (rival, [own.number, rival.number]), (None, [own.number])):
            self.say(seat, numbers, self.rng)
        self.say(rival, [rival.number], self.rng)
        self.subject.scribble(self, self.number, self.rng)
        clock.extend(self.game, self.turn.number, 1, noise(self.rng), self.gm)


def lobby(table, turns):
    table.everybody_sends()


def started(table, turns):
    table.everybody_sends()
    table.close()


def turn_open(table, turns):
    table.play(turns)
    table.everybody_sends(silent=0.3)


def closed(table, turns):
    turn_open(table, turns)
    table.close()


def being_published(table, turns):
    """So that what publishing itself writes, such as notices and seats, is compared too."""
    table.play(turns - 1)
    table.review_a_turn()
    table.publishing = True


def taken_back(table, turns):
    turn_open(table, turns)
    last = table.game.turns.get(number=turns)
    undoing.take_back(table.game, turns, last.published_at.isoformat(), table.gm)


def out(table, turns):
    table.play(turns - 1)
    table.review_a_turn()
    table.rule(table.subject.knock_out(table), table.rng)
    table.publish()
    assert table.seat(table.number).out
    table.everybody_sends()


def ended(table, turns):
    table.play(turns - 1)
    table.review_a_turn()
    winner = table.rng.choice([seat.number for seat in table.rivals() if not (seat.out or seat.npc)])
    rulings.end(table.game, turns, [winner], "Time is up", table.gm)
    table.publish()


def solo(table, turns):
    """Only a few turns, so that the bots have not yet put him out."""
    for _turn in range(1 + min(turns, 3)):
        table.send(table.seat(table.number), table.rng, ready=True)
        table.resolve()
        if table.game.over or table.seat(table.number).out:
            raise OverTooSoon


def resigned(table, turns):
    """The reader has left, so every seat is a rival's."""
    table.play(turns)
    leaving.resign(table.seat(table.number), table.players[table.number])
    table.number = None
    table.everybody_sends()


#: Each moment, with its stage in `status_tables/`. Once a game is finalised it has no secrets of play.
MOMENTS = {
    lobby: "s",
    started: "s",
    turn_open: "o",
    closed: "c",
    being_published: "o",
    taken_back: "r",
    out: "o",
    ended: "e",
    solo: "o",
}
