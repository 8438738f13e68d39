"""Sport Mafia, step by step."""

from mafia.rules.sport import day, night
from mafia.rules.step import INTRODUCTION, SealedStep, SpokenStep, Step, open_speeches

STEPS: dict[str, Step] = {
    "introduction": INTRODUCTION,
    "speeches": SpokenStep(60, lambda play: play.go("vote"), day.nomination, day.nominate),
    "vote": SealedStep(day.vote, day.candidates, skip=day.skip_if_needless),
    "tie_speeches": SpokenStep(30, lambda play: play.go("revote"), skip_if_needless=day.skip_if_needless),
    "revote": SealedStep(day.vote, day.candidates, skip=day.skip_if_needless),
    "ballot": SealedStep(day.ballot, day.yes_or_no, skip=day.skip_if_needless),
    "last_word": SpokenStep(60, lambda play: play.go("night")),
    "night": SealedStep(night.resolve, night.options, secret=True),
    "victims_word": SpokenStep(60, open_speeches, night.best_move, night.name_three),
}
LAST_WORDS = ("last_word", "victims_word")
