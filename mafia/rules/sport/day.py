"""Nominations, votes and ties (S3 to S6)."""

from gm.contract.rules import Json
from mafia.rules import counting
from mafia.rules.options import One, Options
from mafia.rules.play import Play, Sent
from mafia.rules.state import State


def why_no_vote(state: State) -> str:
    """Why today has no vote, whoever is nominated (S6, S8). Empty if it has one."""
    if state.vote_cancelled:
        return "cancelled"
    return "first_day" if (state.day, state.settings.first_day) == (1, "no_vote") else ""


def nomination(state: State, seat: int) -> Options:
    free = [each for each in state.living if each not in state.candidates]
    return {"nominate": One(free)} if free and seat not in state.nominators and not why_no_vote(state) else {}


def nominate(play: Play, seat: int, post: Json) -> None:
    if "nominate" in post:
        play.state.nominators.append(seat)
        play.state.candidates.append(post["nominate"])
        play.announce("nominated", seat=seat, nominee=post["nominate"])


def candidates(state: State, seat: int) -> Options:
    return {"vote": One(list(state.candidates))}


def yes_or_no(state: State, seat: int) -> Options:
    return {"remove_all": One([True, False])}


def skip_if_needless(play: Play) -> None:
    """Ends the day if there is nothing to vote on. A ballot is held even on one seat."""
    state = play.state
    if why := why_no_vote(state) or ("" if state.candidates else "no_nominee"):
        state.vote_cancelled = False
        _nobody_leaves(play, why)
    elif state.step == "ballot":
        if len(state.candidates) == len(state.living):
            _nobody_leaves(play, "all_tied")
    elif len(state.candidates) == 1:
        if state.day == 1:
            _nobody_leaves(play, "lone_on_first_day")
        else:
            _vote_out(play, state.candidates, "lone")


def vote(play: Play, sent: Sent) -> None:
    state = play.state
    top = counting.leaders(counting.count(play, sent, to_the_last=True))
    if len(top) > 1:
        _tie(play, top)
    elif (state.day, state.settings.first_day) == (1, "ballot_only"):
        _nobody_leaves(play, "ballot_only")
    else:
        _vote_out(play, top, "vote")


def _tie(play: Play, tied: list[int]) -> None:
    state = play.state
    again = state.step == "vote" or (state.settings.ties == "official" and tied != state.candidates)
    state.candidates = tied
    play.announce("tie", seats=list(tied), ballot=not again)
    if again:
        play.go("tie_speeches", tied)
    else:
        play.go("ballot")


def ballot(play: Play, sent: Sent) -> None:
    tied, yes = play.state.candidates, [seat for seat in sent if sent[seat].get("remove_all")]
    play.announce("ballot", seats=list(tied), yes=yes, no=[seat for seat in sent if seat not in yes])
    if 2 * len(yes) > len(sent):
        _vote_out(play, tied, "ballot")
    else:
        _nobody_leaves(play, "ballot")


def _vote_out(play: Play, seats: list[int], how: str) -> None:
    play.announce("left", seats=list(seats), how=how)
    play.state.candidates = []
    play.leave(dict.fromkeys(seats, "vote"))
    play.go("last_word", seats)


def _nobody_leaves(play: Play, why: str) -> None:
    play.announce("nobody_left", why=why)
    play.state.candidates = []
    play.go("night")
