"""A seeded Mafia game, played through the real services, which stops at each moment to be read."""

from gm.turns import rulings
from gm.turns.submitting import Sending, submit
from mafia import store
from mafia.rules.roles import BAZPORS
from mafia.rules.state import State
from mafia.rules.step import without_place
from tests.support.secrecy.mafia_games import confer
from tests.support.secrecy.staging import noise

#: Who can read, by what he is at the table.
READERS = {
    "citizen": lambda player: player.role == "citizen" and not player.exit,
    "black": lambda player: player.dealt == player.role and player.team == "mafia" and not player.exit,
    "special": lambda player: player.team == "town" and player.role != "citizen" and not player.exit,
    "bazpors": lambda player: player.role == "bazpors" and not player.exit,
    "turned": lambda player: player.dealt != player.role and not player.exit,
    "leaver": lambda player: player.exit and player.team == "town",
    "black leaver": lambda player: player.exit and player.team == "mafia",
}
#: The states of a turn, each with its stage in `status_tables/`. What is read as it is being published
#: is compared after that, so with all that publishing writes.
STATES = {"open": "o", "closed": "c", "being published": "o"}


def take_seat(table, sort, rng):
    """Makes such a player the reader, if there is one. Before there are cards, anybody."""
    players = store.load(table.game).players
    if table.publishing and not players:
        players = State.model_validate(table.turn.draft().snapshot).players
    fit = [seat for seat in table.players if not players or READERS[sort](players[seat])]
    table.number = rng.choice(fit) if fit else table.number
    return bool(fit)


def _eventful(state, last_night, plain):
    """What a phase must bring about: exits by day and by night, and after that night an interrogation."""

    def wanted(play):
        codes, after = {event["code"] for event in play.events}, play.state
        if after.variant == BAZPORS and state.day <= last_night:
            summons = state.step == "night" and state.day == last_night
            able = after.lives("bazpors") and after.uses_left("suspects")
            if not ("interrogation" in codes if summons else able):
                return False
        if state.day != 1:
            return len(after.living) >= len(state.living) - 1
        left = [event["data"]["role"] for event in play.events if event["code"] == "exit"]
        a_citizen_stands = any(after.players[seat].role == "citizen" for seat in after.candidates)
        return {
            "speeches": after.variant == BAZPORS or (a_citizen_stands and len(after.candidates) > 1),
            "accusations": a_citizen_stands,
            "vote": left == ["citizen"] if plain else len(left) == 1,
            "night": len(left) == 1 and (not plain or "turned" in codes or after.variant != BAZPORS),
        }.get(state.step, True)

    return wanted


def moments(table, last_night, plain):
    """Each as its phase's name and its state, up to the round of speeches after that night.

    A `plain` game has no rulings. A citizen is voted out on day 1 and, in Bazpors, a trade works on night 1.
    """
    rng = table.rng
    table.everybody_sends()
    yield "set-up", "open"
    table.close()
    yield from _to_the_next(table, "set-up", [])
    while (state := store.load(table.game)).day <= last_night or state.step != "speeches":
        name = table.turn.phase.name
        rules = not plain and state.step == "speeches" and rng.random() < 0.3
        ruled = table.subject.rulings(table, rng) if rules else []
        _send(table, table.subject.steered(table, ruled, _eventful(state, last_night, plain)))
        if state.night:
            confer(table, rng)
        if table.turn.takes_orders:
            yield name, "open"
        table.close()
        yield from _to_the_next(table, name, ruled)


def _send(table, sent):
    for number, content in sent.items():
        seat, ready = table.seat(number), table.rng.random() < 0.5
        table.wait()
        submit(
            seat, seat.user, Sending(table.turn.number, 0, without_place(content), ready, noise(table.rng))
        )


def _to_the_next(table, name, ruled):
    yield name, "closed"
    table.resolve()
    for content in ruled:
        rulings.add(table.turn.draft(), content, f"Because {noise(table.rng)}", table.gm)
    if not table.turn.phase.public_marks:
        table.write_prose(table.rng)
    table.publishing = True
    yield name, "being published"
    table.publishing = False
    table.publish()
