"""Shots, checks and the best move (S7, S9)."""

from gm.contract.rules import Json
from mafia.rules.options import One, Options, Several
from mafia.rules.play import Play, Sent
from mafia.rules.roles import Role
from mafia.rules.state import Answer, State

#: The roles that check a seat. Each check has its role's name for its key.
CHECKS: tuple[Role, ...] = ("don", "sheriff")


def options(state: State, seat: int) -> Options:
    player = state.players[seat]
    offered: Options = {"shot": One(state.living)} if player.team == "mafia" else {}
    return offered | ({player.role: One(sorted(state.players))} if player.role in CHECKS else {})


def finds(state: State, check: str, target: int) -> bool:
    player = state.players[target]
    return {"don": player.role == "sheriff", "sheriff": player.team == "mafia"}[check]


def victim(state: State, sent: Sent) -> int | None:
    aims = {sent.get(seat, {}).get("shot") for seat in state.mafia}
    return aims.pop() if len(aims) == 1 else None


def resolve(play: Play, sent: Sent) -> None:
    state, shot = play.state, victim(play.state, sent)
    play.log("shots", aims=[[seat, sent[seat].get("shot")] for seat in state.mafia], victim=shot)
    for check in CHECKS:
        for seat in (seat for seat in sent if check in sent[seat]):
            target = sent[seat][check]
            answer = Answer(night=state.day, target=target, found=finds(state, check, target))
            state.players[seat].answers.append(answer)
            play.tell([seat], "answer", seat=seat, check=check, target=target, found=answer.found)
    play.dawn({shot: "shot"} if shot else {})
    play.go("victims_word", [shot] if shot else [])


def best_move(state: State, seat: int) -> Options:
    offered = state.day == 2 and not state.players[seat].best_move
    return {"best_move": Several(sorted(set(state.players) - {seat}), 3)} if offered else {}


def name_three(play: Play, seat: int, post: Json) -> None:
    if "best_move" in post:
        play.state.players[seat].best_move = sorted(post["best_move"])
        play.announce("best_move", seat=seat, named=sorted(post["best_move"]))
