"""Shots, checks and the best move (S7, S9)."""

from gm.contract.rules import Json
from mafia.rules.options import One, Options, Several
from mafia.rules.play import Play, Sent
from mafia.rules.roles import Role
from mafia.rules.state import Answer, Table

#: The roles that check a seat. Each check has its role's name for its key.
CHECKS: tuple[Role, ...] = ("don", "sheriff")


def options(table: Table, seat: int) -> Options:
    player = table.players[seat]
    offered: Options = {"shot": One(table.living)} if player.team == "mafia" else {}
    return offered | ({player.role: One(sorted(table.players))} if player.role in CHECKS else {})


def finds(table: Table, check: str, target: int) -> bool:
    player = table.players[target]
    return {"don": player.role == "sheriff", "sheriff": player.team == "mafia"}[check]


def victim(table: Table, sent: Sent) -> int | None:
    aims = {sent.get(seat, {}).get("shot") for seat in table.mafia}
    return aims.pop() if len(aims) == 1 else None


def resolve(play: Play, sent: Sent) -> None:
    table, shot = play.table, victim(play.table, sent)
    play.log("shots", aims=[[seat, sent[seat].get("shot")] for seat in table.mafia], victim=shot)
    for check in CHECKS:
        for seat in (seat for seat in sent if check in sent[seat]):
            target = sent[seat][check]
            answer = Answer(night=table.day, target=target, found=finds(table, check, target))
            table.players[seat].answers.append(answer)
            play.tell([seat], "answer", seat=seat, check=check, target=target, found=answer.found)
    play.dawn({shot: "shot"} if shot else {})
    play.go("victims_word", [shot] if shot else [])


def best_move(table: Table, seat: int) -> Options:
    offered = table.day == 2 and not table.players[seat].best_move
    return {"best_move": Several(sorted(set(table.players) - {seat}), 3)} if offered else {}


def name_three(play: Play, seat: int, post: Json) -> None:
    if "best_move" in post:
        play.table.players[seat].best_move = sorted(post["best_move"])
        play.announce("best_move", seat=seat, named=sorted(post["best_move"]))
