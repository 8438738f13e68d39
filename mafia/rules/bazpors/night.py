"""A night: what each seat is offered, and all its actions resolved together at dawn (B2, B3)."""

from collections.abc import Iterator
from typing import Any

from mafia.rules.bazpors import interrogation
from mafia.rules.bazpors.roles import ACTIONS, MAFIA_ACTIONS, NIGHT_ORDER, OWNERS, mohaghegh
from mafia.rules.bazpors.roles.base import Action, Night
from mafia.rules.options import Options
from mafia.rules.play import Play, Sent
from mafia.rules.state import Answer, Table
from mafia.rules.step import open_speeches


def decider(table: Table) -> int:
    """Who chooses the mafia's action."""
    godfather = table.seat_of("godfather")
    return godfather if godfather in table.mafia else table.mafia[0]


def options(table: Table, seat: int) -> Options:
    roster = table.roster()
    return {
        action.key: action.option(roster, seat) for action in NIGHT_ORDER if _may_take(table, seat, action)
    }


def _may_take(table: Table, seat: int, action: Action) -> bool:
    ability = action.ability
    if ability and not ability.only_on_himself and not table.uses_left(ability.name):
        return False
    if action.key in MAFIA_ACTIONS:
        return seat == decider(table) and (action.key not in OWNERS or table.lives(OWNERS[action.key]))
    return table.players[seat].role == OWNERS[action.key]


def finding(table: Table, sent: Sent, seat: int, key: str) -> bool | None:
    """What a seat's check will find, which a live table answers at once. None if the action is no check."""
    finds = ACTIONS[key].finds
    return finds(_prepare(table, sent), seat, sent[seat][key]) if finds else None


def resolve(play: Play, sent: Sent) -> None:
    table, night = play.table, _prepare(play.table, sent)
    for action, seat, value in _taken(sent):
        _act(play, night, action, seat, value)
    table.link = night.linked or table.link
    leaving = night.leaving | mohaghegh.followers(night.roster, table.link, night.leaving, table.settings)
    suspects = night.suspects
    if not leaving.keys().isdisjoint(suspects):
        interrogation.give_back(play)
        suspects = []
    if night.turned:
        table.players[night.turned].role = "mafia"
        play.tell([night.turned], "turned", seat=night.turned)
    play.dawn(leaving)
    if table.winner:
        return
    if suspects:
        interrogation.begin(play, suspects)
    else:
        open_speeches(play)


def _taken(sent: Sent) -> Iterator[tuple[Action, int, Any]]:
    """Each action that was sent, with its seat and its pick, in the night's order."""
    for action in NIGHT_ORDER:
        yield from ((action, seat, sent[seat][action.key]) for seat in sent if action.key in sent[seat])


def _prepare(table: Table, sent: Sent) -> Night:
    night = Night(table.roster())
    for action, _seat, value in _taken(sent):
        if action.prepare:
            action.prepare(night, value)
    return night


def _act(play: Play, night: Night, action: Action, seat: int, value: Any) -> None:
    table, key, ability, left = play.table, action.key, action.ability, None
    if ability and (value == seat or not ability.only_on_himself):
        table.use(ability.name)
        left = table.uses_left(ability.name)
    if action.finds:
        found = action.finds(night, seat, value)
        table.players[seat].answers.append(Answer(night=table.day, target=value, found=found))
        play.tell([seat], "answer", seat=seat, check=key, target=value, found=found)
    play.log("action", seat=seat, key=key, value=value, result=action.resolve(night, seat, value), left=left)
    if key in MAFIA_ACTIONS:
        play.tell(table.mafia, "decided", seat=seat, key=key, value=value)
