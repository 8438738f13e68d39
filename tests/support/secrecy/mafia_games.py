"""Both Mafia games as subjects of the secrecy test: their random players, their secrets and their probes."""

from dataclasses import asdict
from functools import partial
from random import Random

from gm.games.talk import Talk
from gm.models import Draft, Report, Submission, Turn
from gm.registry import kind_of
from mafia import store
from mafia.rooms import MAFIA
from mafia.rules.bazpors.roles import USES
from mafia.rules.game import run
from mafia.rules.roles import LINE_UPS, SPORT
from mafia.rules.settings import Settings
from mafia.rules.view import offered, with_posts
from mafia.web.player.forms import as_fields
from tests.support.mafia.players import choose
from tests.support.secrecy import mafia_twins as twins
from tests.support.secrecy.mutations import rows
from tests.support.secrecy.probes import SALT, Probe
from tests.support.secrecy.staging import OverTooSoon, noise
from tests.support.secrecy.subject import Mutation

#: What a townsman can use up, by his role.
ABILITIES = {"sniper": "sniper", "doctor": "self_save", "bazpors": "suspects"}


def history_of(table):
    """The published turns, and a draft that is about to be."""
    turns = table.game.turns.filter(number__lt=table.game.turns_published + table.publishing)
    return [
        twins.Played(
            {seat: each.content for seat, each in turn.latest_submissions().items()},
            (draft := turn.draft()).inputs["rulings"],
            draft.log,
        )
        for turn in turns
    ]


def rewrite_history(table, history):
    """As if that game had been played: the reader's own reports too are what the rules told him in it."""
    game = table.game
    state = kind_of(game).rules.opening(game.settings)
    for turn, played in zip(game.turns.all(), history, strict=False):
        outcome = kind_of(game).rules.resolve(state, played.sent, played.rulings, None)
        # The twin's cards had to be dealt by hand, but stand for another fall of the dice.
        for events in (outcome.log, *outcome.reports.values()):
            events[:] = [event for event in events if event["code"] != "dealt_by_hand"]
        turn.drafts.update(**outcome.as_kept())
        reports = list(turn.reports.select_related("seat"))
        for report in reports:
            report.events = outcome.reports[report.seat.number]
        Report.objects.bulk_update(reports, ["events"])
        game.turns.filter(number=turn.number + 1).update(phase_data=asdict(outcome.next_phase))
        if not turn.phase.public_marks:
            _resend(table, turn, played.sent)
        state = kind_of(game).rules.after(state, outcome.snapshot)


def _resend(table, turn, sent):
    turn.submissions.exclude(seat__number=table.number).delete()
    Submission.objects.bulk_create(
        Submission(turn=turn, seat=seat, revision=1, author=seat.user, content=sent[seat.number])
        for seat in table.rivals()
        if sent.get(seat.number)
    )


def _counters(table):
    return [(snapshot["used"], snapshot["link"]) for (snapshot,) in rows(Draft.objects, "snapshot")]


def change_counters(table, rng, history):
    """Every one that is not his, which a twin's few nights would seldom do."""
    for draft in Draft.objects.order_by("pk"):
        snapshot = draft.snapshot
        own = snapshot["players"][str(table.number)]
        his = {"guess", "trade"} if twins.in_the_room(history, table.number) else {ABILITIES.get(own["role"])}
        for ability in USES.keys() - (set() if own["exit"] else his):
            snapshot["used"][ability] = 0 if snapshot["used"].get(ability) else 1
        snapshot["link"] = rng.choice([seat for seat in table.players if seat != snapshot["link"]])
        draft.save()


def _marks(table):
    return {seat: each.ready for seat, each in table.turn.latest_submissions().items()}


def _marks_are_secret(table):
    return not (table.turn.phase.public_marks or table.publishing)


def change_marks(table, rng):
    """While it is open, it comes to wait for him alone, or for one other seat if it does not wait for him."""
    turn, marks = table.turn, _marks(table)
    awaited = [seat for seat in table.rivals() if turn.is_for(seat)]
    silent = rng.choice([seat for seat in awaited if seat.number in marks])
    turn.submissions.filter(seat=silent).delete()
    if turn.status == Turn.Status.OPEN:
        waits_for_him = table.number in turn.phase.waits_for and not marks.get(table.number)
        for seat in awaited:
            if (waits_for_him or seat != silent) and not (seat != silent and marks.get(seat.number)):
                table.send(seat, rng, ready=True)


def confer(table, rng):
    """The mafia talk in their room if it is open, and the GM in any case."""
    game = table.game
    for seat in (None, *game.seats.filter(number__in=store.load(game).mafia)):
        talk = Talk(game, seat.user if seat else table.gm, seat)
        if (room := talk.thread(MAFIA)) and not room.shut_for(seat):
            talk.post(room, f"Shoot {noise(rng)}", noise(rng))


class Mafia:
    closes_early = True

    def __init__(self, variant):
        self.key, self.sizes = variant, list(LINE_UPS[variant])
        #: The kinds of truth in which some twin has differed.
        self.varied = set()
        self._twins = {}

    def mutations(self, table):
        """The true history is read now, before the host's mutations have scrambled it."""
        history, game = history_of(table), table.game
        published = history[: game.turns_published]

        return [
            Mutation(
                "cards and nights",
                lambda table, rng: rewrite_history(table, self._twin(table, history)),
                lambda table: [draft.log for draft in Draft.objects.order_by("pk")],
                lambda table: history,
            ),
            Mutation(
                "uses and the link",
                partial(change_counters, history=history),
                _counters,
                lambda table: history and self.key != SPORT,
            ),
            Mutation("ready marks", change_marks, _marks, _marks_are_secret),
            Mutation(
                "the mafia's room",
                confer,
                lambda table: rows(table.game.messages.filter(thread=MAFIA), "text"),
                lambda table: (
                    published
                    and not any(twins.in_the_room(each, table.number) for each in (published, history))
                ),
            ),
        ]

    def _twin(self, table, history):
        """It is slow to find, and serves every trial of that seat and that history."""
        game, key = table.game, f"{table.number} {history}"
        if key not in self._twins:
            opening, rng = kind_of(game).rules.opening(game.settings), Random(f"{game.slug} {table.number}")
            self._twins[key] = twins.twin(opening, history, table.number, rng)
            self.varied |= twins.differing(history, self._twins[key])
        return self._twins[key]

    def settings(self, rng):
        chosen = {
            "link": rng.choice(("all", "nato_shayad")),
            "reveal": rng.choice(("none", "none", "none", "team", "role")),
            "club_names": rng.random() < 0.3,
        }
        return Settings(**chosen).of(self.key)

    def founding(self, game, seat, rng, public=None):
        return public or {"name": f"Player {seat}"}

    def orders(self, game, seat, rng):
        return choose(offered(store.load(game), seat), rng)

    def steered(self, table, rulings, wanted):
        """What some of the actors send, so that the game goes on and `wanted` holds of the phase's events."""
        state, rng, actors = store.load(table.game), table.rng, table.turn.phase.actors
        for _try in range(3000):
            sent = {}
            for seat in rng.sample(actors, max(1, len(actors) - rng.randint(1, 3))):
                posted = {"place": len(sent) + 1} if "speech" in offered(state, seat) else {}
                sent[seat] = choose(offered(with_posts(state, sent.values()), seat), rng) | posted
            play, void = run(state, sent, rulings, None)
            if not (play.state.winner or void) and wanted(play):
                return sent
        raise OverTooSoon

    def rulings(self, table, rng):
        seat = rng.choice(store.load(table.game).living)
        foul = {"do": "foul", "seat": seat, "offence": "gestures"}
        return [foul if self.key == SPORT else {"do": "disqualify", "seat": seat}]

    def upsets(self, table, rng):
        return [
            {"do": "disqualify", "seat": seat} for seat in (table.number, rng.choice(table.rivals()).number)
        ]

    def words(self, table):
        return {"name": [f"Player {seat.number}" for seat in table.rivals()]}

    def essentials(self, table, rng):
        """Every day, the last report, the room, and a night action that is not his."""
        game, number = table.game, table.number
        host, last = (
            f"/games/{game.slug}/seats/{number}/",
            max(0, game.turns_published - 1),
        )
        yield from (Probe(f"{self._desk(table)}days/{day}/") for day in range(1, store.load(game).day + 1))
        yield Probe(f"{host}reports/{last}/")
        yield Probe(f"/api/v1/games/{game.slug}/reports/{last}/")
        yield Probe(f"{host}talk/{MAFIA}/")
        yield Probe(f"{host}talk/{MAFIA}/", "POST", {"text": "Anybody here?", "form_key": SALT})
        yield from self._sending(table, self.orders(game, number, rng))
        yield from self._sending(table, dict.fromkeys(("shot", "vote", "doctor"), table.rivals()[0].number))

    def probes(self, table, worlds, rng):
        """Every action of the game, at seats that are something else in the other world."""
        seats = [seat.number for seat in table.rivals()]
        for key in ("nominate", "vote", "shot", "don", "sheriff", "link", "detective", "sniper", "doctor"):
            yield from self._sending(table, {key: rng.choice(seats)})
        for content in (
            {"suspects": rng.sample(seats, 2)},
            {"accuse": rng.sample(seats, 3)},
            {"guess": {"seat": rng.choice(seats), "role": "doctor"}},
            {"trade": {"give": rng.choice(seats), "target": rng.choice(seats)}},
            {"proceed": False},
        ):
            yield from self._sending(table, content)

    def _desk(self, table):
        return f"/{self.key}/{table.slug}/{table.number}/"

    def _sending(self, table, content):
        """By the form and by the API."""
        turn = table.turn
        saved = turn.submission_of(table.seat(table.number))
        stamp = {"turn": turn.number, "revision": saved.revision if saved else 0, "salt": SALT}
        yield Probe(f"{self._desk(table)}orders/", "POST", stamp | as_fields(content))
        yield Probe(f"/api/v1/games/{table.slug}/orders/", "PUT", stamp | {"content": content})
