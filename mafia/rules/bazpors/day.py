"""The ordinary vote, in two rounds (B10)."""

from mafia.rules import counting
from mafia.rules.bazpors.roles import mohaghegh
from mafia.rules.options import One, Options, Several
from mafia.rules.play import Play, Sent
from mafia.rules.roles import Cause
from mafia.rules.state import State


def threshold(state: State) -> int:
    living = len(state.living)
    if state.settings.threshold == "majority":
        return living // 2 + 1
    return 5 if living >= 11 else 4 if living >= 8 else 3 if living >= 6 else 2


def accusations(state: State, seat: int) -> Options:
    return {"accuse": Several(state.others(seat))}


def accuse(play: Play, sent: Sent) -> None:
    state, needed = play.state, threshold(play.state)
    tally = {each: [seat for seat in sent if each in sent[seat].get("accuse", ())] for each in state.living}
    uncast = [seat for seat in sent if not sent[seat].get("accuse")]
    counting.tell(play, {seat: by for seat, by in tally.items() if by}, uncast, needed=needed)
    state.candidates = [seat for seat, by in tally.items() if len(by) >= needed]
    if state.candidates:
        play.announce("defendants", seats=list(state.candidates))
    play.go("defence", state.candidates)


def candidates(state: State, seat: int) -> Options:
    others = [each for each in state.candidates if each != seat]
    return {"vote": One(others)} if others else {}


def skip_if_needless(play: Play) -> None:
    if not play.state.candidates:
        play.announce("nobody_left", why="no_defendant")
        _nightfall(play)


def vote(play: Play, sent: Sent) -> None:
    tally = counting.count(play, sent)
    top = counting.leaders(tally)
    if len(tally[top[0]]) < threshold(play.state):
        play.announce("nobody_left", why="too_few")
    elif len(top) > 1:
        play.announce("nobody_left", why="tie")
    else:
        vote_out(play, top[0], "vote")
    _nightfall(play)


def vote_out(play: Play, seat: int, cause: Cause) -> None:
    state = play.state
    following = mohaghegh.followers(state.roster(), state.link, {seat: cause}, state.settings)
    play.announce("left", seats=[seat], how=cause)
    if following:
        play.announce("left", seats=list(following), how="link")
    play.leave({seat: cause} | following)


def _nightfall(play: Play) -> None:
    if not play.state.winner:
        play.state.candidates, play.state.link = [], None
        play.meet()
        play.go("night")
