"""Sport Mafia, step by step."""

from mafia.rules.sport import day, night
from mafia.rules.step import INTRODUCTION, Sealed, Spoken, Step, open_speeches

STEPS: dict[str, Step] = {
    "introduction": INTRODUCTION,
    "speeches": Spoken(60, lambda play: play.go("vote"), day.nomination, day.nominate),
    "vote": Sealed(day.vote, day.candidates, skip=day.needless),
    "tie_speeches": Spoken(30, lambda play: play.go("revote"), moot=day.needless),
    "revote": Sealed(day.vote, day.candidates, skip=day.needless),
    "ballot": Sealed(day.ballot, day.yes_or_no, skip=day.needless),
    "last_word": Spoken(60, lambda play: play.go("night")),
    "night": Sealed(night.resolve, night.options, secret=True),
    "victims_word": Spoken(60, open_speeches, night.best_move, night.name_three),
}
LAST_WORDS = ("last_word", "victims_word")
