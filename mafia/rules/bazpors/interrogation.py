"""The interrogation and its special vote (B8, B9)."""

from mafia.rules import counting
from mafia.rules.bazpors.day import vote_out
from mafia.rules.bazpors.roles.bazpors import INTERROGATION
from mafia.rules.options import One, Options
from mafia.rules.play import Play, Sent
from mafia.rules.state import State
from mafia.rules.step import open_speeches


def begin(play: Play, suspects: list[int]) -> None:
    """The suspects speak in seat order, so that the order tells nothing of the bazpors."""
    play.state.candidates = sorted(suspects)
    play.announce("interrogation", seats=sorted(suspects))
    play.go("first_defence", sorted(suspects))


def give_back(play: Play) -> None:
    """A suspect left in the night, so nothing is held and the bazpors keeps his ability."""
    bazpors = play.state.seat_of("bazpors")
    assert bazpors, "Only the bazpors names suspects."
    play.state.use(INTERROGATION.name, -1)
    play.tell([bazpors], "given_back", seat=bazpors)


def call_off(play: Play) -> None:
    """Ends the interrogation if a suspect was disqualified during it. The ability stays spent."""
    if len(play.state.candidates) < 2:
        play.announce("no_special_vote", why="suspect_out")
        open_speeches(play)


def choice(state: State, seat: int) -> Options:
    return {"proceed": One([True, False])} if state.players[seat].role == "bazpors" else {}


def choose(play: Play, sent: Sent) -> None:
    bazpors = play.state.seat_of("bazpors")
    said = next((content["proceed"] for content in sent.values() if content), None)
    play.log("choice", seat=bazpors, proceed=said, out=bazpors not in sent)
    if said is False:
        play.announce("no_special_vote", why="cancelled")
        open_speeches(play)
    else:
        play.announce("special_vote", seats=list(play.state.candidates))
        play.go("special_vote")


def voters(state: State) -> list[int]:
    return [seat for seat in state.living if seat not in state.candidates]


def vote(play: Play, sent: Sent) -> None:
    top = counting.leaders(counting.count(play, sent))
    if len(top) > 1:
        play.announce("nobody_left", why="special_tie")
    else:
        vote_out(play, top[0], "special_vote")
    if not play.state.winner:
        open_speeches(play)
