"""Bazpors, step by step."""

from mafia.rules.bazpors import day, interrogation, night
from mafia.rules.step import INTRODUCTION, Sealed, Spoken, Step

_CALL_OFF = interrogation.call_off

STEPS: dict[str, Step] = {
    "introduction": INTRODUCTION,
    "first_defence": Spoken(
        30, lambda play: play.go("second_defence", play.state.candidates), moot=_CALL_OFF
    ),
    "second_defence": Spoken(30, lambda play: play.go("choice"), moot=_CALL_OFF),
    "choice": Sealed(interrogation.choose, interrogation.choice, skip=_CALL_OFF, secret=True),
    "special_vote": Sealed(interrogation.vote, day.candidates, interrogation.voters, _CALL_OFF),
    "speeches": Spoken(60, lambda play: play.go("accusations")),
    "accusations": Sealed(day.accuse, day.accusations),
    "defence": Spoken(60, lambda play: play.go("vote"), moot=day.needless),
    "vote": Sealed(day.vote, day.candidates, skip=day.needless),
    "night": Sealed(night.resolve, night.options, secret=True),
}
