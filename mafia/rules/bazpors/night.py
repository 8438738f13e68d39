"""A night: what each seat is offered, and all its actions resolved together at dawn (B2, B3)."""

from collections.abc import Iterator
from typing import Any

from mafia.rules.bazpors import interrogation
from mafia.rules.bazpors.roles import ACTIONS, MAFIA_ACTIONS, NIGHT_ORDER, OWNERS, mohaghegh
from mafia.rules.bazpors.roles.base import Action, Night
from mafia.rules.options import Options
from mafia.rules.play import Play, Sent
from mafia.rules.state import Answer, State
from mafia.rules.step import open_speeches


def decider(state: State) -> int:
    """Who chooses the mafia's action."""
    godfather = state.seat_of("godfather")
    return godfather if godfather in state.mafia else state.mafia[0]


def options(state: State, seat: int) -> Options:
    roster = state.roster()
    return {
        action.key: action.option(roster, seat) for action in NIGHT_ORDER if _may_take(state, seat, action)
    }


def _may_take(state: State, seat: int, action: Action) -> bool:
    ability = action.ability
    if ability and not ability.only_on_himself and not state.uses_left(ability.name):
        return False
    if action.key in MAFIA_ACTIONS:
        return seat == decider(state) and (action.key not in OWNERS or state.lives(OWNERS[action.key]))
    return state.players[seat].role == OWNERS[action.key]


def finding(state: State, sent: Sent, seat: int, key: str) -> bool | None:
    """What a seat's check will find, which a live table answers at once. None if the action is no check."""
    finds = ACTIONS[key].finds
    return finds(_prepare(state, sent), seat, sent[seat][key]) if finds else None


def resolve(play: Play, sent: Sent) -> None:
    state, night = play.state, _prepare(play.state, sent)
    for action, seat, value in _taken(sent):
        _act(play, night, action, seat, value)
    state.link = night.linked or state.link
    leaving = night.leaving | mohaghegh.followers(night.roster, state.link, night.leaving, state.settings)
    suspects = night.suspects
    if not leaving.keys().isdisjoint(suspects):
        interrogation.give_back(play)
        suspects = []
    if night.turned:
        state.players[night.turned].role = "mafia"
        play.tell([night.turned], "turned", seat=night.turned)
    play.dawn(leaving)
    if state.winner:
        return
    if suspects:
        interrogation.begin(play, suspects)
    else:
        open_speeches(play)


def _taken(sent: Sent) -> Iterator[tuple[Action, int, Any]]:
    """Each action that was sent, with its seat and its pick, in the night's order."""
    for action in NIGHT_ORDER:
        yield from ((action, seat, sent[seat][action.key]) for seat in sent if action.key in sent[seat])


def _prepare(state: State, sent: Sent) -> Night:
    night = Night(state.roster())
    for action, _seat, value in _taken(sent):
        if action.prepare:
            action.prepare(night, value)
    return night


def _act(play: Play, night: Night, action: Action, seat: int, value: Any) -> None:
    state, key, ability, left = play.state, action.key, action.ability, None
    if ability and (value == seat or not ability.only_on_himself):
        state.use(ability.name)
        left = state.uses_left(ability.name)
    if action.finds:
        found = action.finds(night, seat, value)
        state.players[seat].answers.append(Answer(night=state.day, target=value, found=found))
        play.tell([seat], "answer", seat=seat, check=key, target=value, found=found)
    play.log("action", seat=seat, key=key, value=value, result=action.resolve(night, seat, value), left=left)
    if key in MAFIA_ACTIONS:
        play.tell(state.mafia, "decided", seat=seat, key=key, value=value)
