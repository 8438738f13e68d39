"""Another Mafia game that one seat cannot tell from the true one: other cards, and other nights.

Both are played by the real rules. What the seat knows is judged here from the GM's log, by the rulebook, and
not by its reports or its view, which are what is under test.
"""

from dataclasses import dataclass, replace

from gm.contract.rules import Json
from mafia.rules.bazpors.roles import MAFIA_ACTIONS
from mafia.rules.game import run
from mafia.rules.options import One
from mafia.rules.steps import actors, step_of
from mafia.rules.validation import split_legal
from mafia.rules.view import offered
from tests.support.mafia.players import choose

#: The events that everybody hears.
PUBLIC = {
    *("speech", "muted", "nominated", "best_move", "tally", "tie", "ballot", "left", "nobody_left"),
    *("defendants", "interrogation", "special_vote", "no_special_vote", "shown"),
    *("foul", "pardoned", "cut_short", "disqualified", "over"),
}
#: Those that only the seat that they name is told.
OWN = {"dealt", "answer", "turned", "given_back"}
#: So many deals are tried, and so many ways to play each secret phase; the best of so many twins is kept.
DEALS, NIGHTS, TWINS = 60, 150, 3


@dataclass(frozen=True)
class Played:
    """A turn, with what it brought about."""

    sent: dict[int, Json]
    rulings: list[Json]
    log: list[Json]


def _events(history, code):
    return [event["data"] for turn in history for event in turn.log if event["code"] == code]


def _actions(history, *keys):
    return [each for each in _events(history, "action") if each["key"] in keys]


#: The kinds of truth in a history.
SECRETS = {
    "roles": lambda history: _events(history, "dealt"),
    "shots": lambda history: _events(history, "shots") + _actions(history, "shot"),
    "checks": lambda history: _events(history, "answer"),
    "causes of exits": lambda history: [each["cause"] for each in _events(history, "exit")],
    "links": lambda history: [each["value"] for each in _actions(history, "link")],
    "a trade": lambda history: _events(history, "turned"),
    "uses spent": lambda history: [e["key"] for e in _events(history, "action") if e["left"] is not None],
    "the bazpors's choice": lambda history: [(e["proceed"], e["out"]) for e in _events(history, "choice")],
}


def differing(true, twin):
    return {name for name, read in SECRETS.items() if read(true) != read(twin)}


def known(log, seat, mafia):
    """What the seat learns of a phase that began with those living mafia."""
    for event in log:
        code, data = event["code"], event["data"]
        if code == "dawn":
            # Who left, and nothing else (B11).
            yield code, sorted(data["left"])
        elif code in PUBLIC or seat in _told(code, data, mafia):
            yield code, data


def _told(code, data, mafia):
    if code == "met":
        return dict(data["members"])
    return [data["seat"]] if code in OWN else mafia if code == "decided" else []


def in_the_room(history, seat):
    """He has met the mafia, and has not left."""
    met = any(seat in dict(each["members"]) for each in _events(history, "met"))
    return met and all(each["seat"] != seat for each in _events(history, "exit"))


def twin(opening, history, seat, rng):
    """Of the first few that are found, the one that differs in the most kinds of truth."""
    found = []
    for _deal in range(DEALS):
        other = _replay(opening, history, seat, _cards(history, seat, rng), rng)
        if other and differing(history, other):
            found.append(other)
        if len(found) == TWINS:
            break
    assert found, f"No other game looks like this one from seat {seat}."
    return max(found, key=lambda other: len(differing(history, other)))


def _cards(history, seat, rng):
    """Shuffled, but for those that he has seen."""
    cards = {each["seat"]: each["role"] for each in _events(history, "dealt")}
    met = [dict(each["members"]) for each in _events(history, "met")]
    seen = {seat, *(each["seat"] for each in _events(history, "shown"))}
    seen.update(*(members for members in met if seat in members))
    hidden = sorted(cards.keys() - seen)
    cards |= zip(hidden, rng.sample([cards[each] for each in hidden], len(hidden)), strict=True)
    return [cards[each] for each in sorted(cards)]


def _replay(state, history, seat, cards, rng):
    """None if he would notice."""
    other, mafia = [], []
    for true in history:
        rulings = true.rulings if other else [{"do": "deal", "roles": cards}, *true.rulings]
        secret = bool(other) and step_of(state).secret
        heard = list(known(true.log, seat, mafia))
        for _try in range(NIGHTS if secret else 1):
            sent = _otherwise(state, true, seat, rng) if secret else true.sent
            play, _void = run(state, sent, rulings, None)
            if list(known(play.events, seat, state.mafia)) == heard:
                break
        else:
            return None
        other.append(Played(sent, rulings, play.events))
        # He knows whether he is one of them, and that is all that `known` asks.
        state, mafia = play.state, play.state.mafia
    return other


def _otherwise(state, true, seat, rng):
    """What the others might have sent. It leans to what they did send, and to those who left."""
    was = {key: value for content in true.sent.values() for key, value in content.items()}
    left, sent = {each["seat"] for each in _events([true], "exit")}, {}
    for other in actors(state):
        options = {key: _leaning(option, left) for key, option in offered(state, other).items()}
        kept = {key: was[key] for key in options if key in was and rng.random() < _kept(key)}
        sent[other], _problems = split_legal(
            options, kept | {k: v for k, v in choose(options, rng).items() if k not in kept}
        )
    sent.pop(seat, None)
    return sent | {number: content for number, content in true.sent.items() if number == seat}


def _kept(key):
    return 0.9 if key == "suspects" else 0.3 if key in MAFIA_ACTIONS else 0.1


def _leaning(option, seats):
    """`choose` picks the first ones more often."""
    if not isinstance(option, One):
        return option
    return replace(option, of=sorted(option.of, key=lambda each: each not in seats))
