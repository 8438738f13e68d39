"""Bazpors, step by step."""

from mafia.rules.bazpors import day, interrogation, night
from mafia.rules.step import INTRODUCTION, SealedStep, SpokenStep, Step

_CALL_OFF = interrogation.call_off

STEPS: dict[str, Step] = {
    "introduction": INTRODUCTION,
    "first_defence": SpokenStep(
        30, lambda play: play.go("second_defence", play.state.candidates), skip_if_needless=_CALL_OFF
    ),
    "second_defence": SpokenStep(30, lambda play: play.go("choice"), skip_if_needless=_CALL_OFF),
    "choice": SealedStep(interrogation.choose, interrogation.choice, skip=_CALL_OFF, secret=True),
    "special_vote": SealedStep(interrogation.vote, day.candidates, interrogation.voters, _CALL_OFF),
    "speeches": SpokenStep(60, lambda play: play.go("accusations")),
    "accusations": SealedStep(day.accuse, day.accusations),
    "defence": SpokenStep(60, lambda play: play.go("vote"), skip_if_needless=day.skip_if_needless),
    "vote": SealedStep(day.vote, day.candidates, skip=day.skip_if_needless),
    "night": SealedStep(night.resolve, night.options, secret=True),
}
