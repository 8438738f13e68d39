"""The GM's calls: fouls (S8), disqualifying, a draw, and a deal made with real cards."""

from collections.abc import Sequence
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from gm.contract.rules import Json, Problem, Refused
from mafia.rules.play import Play
from mafia.rules.roles import SPORT, Role
from mafia.rules.sport.steps import LAST_WORDS
from mafia.rules.steps import actors, skip_empty_steps

Minor = Literal["out_of_turn", "gestures", "honestly", "foreign", "hand_back", "disrespect", "other"]
Grave = Literal["oath", "insult", "night_signal"]
MINOR: tuple[Minor, ...] = get_args(Minor)
GRAVE: tuple[Grave, ...] = get_args(Grave)
MUTING_FOUL, LAST_FOUL = 3, 4


class _Shape(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")


class Foul(_Shape):
    do: Literal["foul"]
    seat: int
    offence: Minor | Grave


class Pardon(_Shape):
    """Takes off a foul that was given by mistake."""

    do: Literal["pardon"]
    seat: int


class Disqualify(_Shape):
    do: Literal["disqualify"]
    seat: int


class Deal(_Shape):
    do: Literal["deal"]
    #: In seat order.
    roles: list[Role]


class End(_Shape):
    do: Literal["end"]
    winners: list[int]


class Interrupt(_Shape):
    do: Literal["interrupt"]


Ruling = Foul | Pardon | Disqualify | Deal | End | Interrupt
_READER: TypeAdapter[Ruling] = TypeAdapter(Ruling)


def read(ruling: Json) -> Ruling:
    try:
        return _READER.validate_python(ruling)
    except ValidationError:
        raise Refused(Problem("bad_ruling")) from None


def interrupts(rulings: Sequence[Ruling]) -> bool:
    """Whether the phase is cut short. A draw counts, since an unfinished vote must remove nobody."""
    return any(isinstance(each, Interrupt | End) for each in rulings)


def carry_out(play: Play, ruling: Ruling) -> str:
    """Applies a ruling. Returns the code of why it has no effect, or "" if it has one."""
    match ruling:
        case Interrupt():
            return ""
        case Deal():
            return "dealt"
        case _ if play.state.winner:
            return "over"
        case End():
            if not ruling.winners:
                play.end("draw", "gm")
            return "only_a_draw" if ruling.winners else ""
    why = _on_a_seat(play, ruling)
    skip_empty_steps(play)
    return why


def _on_a_seat(play: Play, ruling: Foul | Pardon | Disqualify) -> str:
    player = play.state.players.get(ruling.seat)
    if player is None:
        return "no_such_seat"
    if player.disqualified:
        return "disqualified"
    if isinstance(ruling, Disqualify):
        _disqualify(play, ruling.seat)
    elif play.state.variant != SPORT:
        return "no_fouls"
    elif isinstance(ruling, Foul):
        _foul(play, ruling.seat, ruling.offence)
    elif player.fouls:
        _pardon(play, ruling.seat)
    else:
        return "no_foul"
    return ""


def _foul(play: Play, seat: int, offence: Minor | Grave) -> None:
    state, player = play.state, play.state.players[seat]
    player.fouls += 1
    play.announce("foul", seat=seat, offence=offence, count=player.fouls)
    speaking = seat in actors(state) and seat in state.speakers
    if offence in GRAVE or player.fouls == LAST_FOUL:
        _disqualify(play, seat)
    elif speaking and state.step in LAST_WORDS:
        state.speakers.remove(seat)
        play.announce("cut_short", seat=seat)
    elif player.fouls == MUTING_FOUL and not player.exit:
        player.owes_speech = True
        # A player who has the floor to himself is already speaking, so he loses tomorrow's speech.
        if state.step == "speeches" and seat in state.speakers and not (speaking and state.in_turn):
            state.muted.append(seat)


def _pardon(play: Play, seat: int) -> None:
    state, player = play.state, play.state.players[seat]
    player.fouls -= 1
    player.owes_speech = False
    state.muted = [each for each in state.muted if each != seat]
    play.announce("pardoned", seat=seat, count=player.fouls)


def _disqualify(play: Play, seat: int) -> None:
    """A player who is out already loses only his last word and his points."""
    state, player = play.state, play.state.players[seat]
    player.disqualified = True
    state.speakers = [each for each in state.speakers if each != seat]
    cancels = state.settings.removal_cancels_vote and not player.exit
    state.vote_cancelled |= cancels
    play.announce("disqualified", seat=seat, cancels_vote=cancels)
    if not player.exit:
        play.leave({seat: "disqualified"})
