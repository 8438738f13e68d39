"""Why a piece of a message is not taken as an order."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from factions.rules.refusals import Refusal
from factions.text.tokens import Token

#: The piece needs a question.
Why = Literal[
    "no_action",
    "as_before",
    "no_people",
    "no_target",
    "no_party",
    "no_sum",
    "one_target",
    "wrong_target",
    "tangled",
    "ambiguous",
    "unknown_person",
    "stranger",
    "which_notebook",
    "condition",
    "question",
    "undecided",
    "corrected",
    "twice",
    "miscounted",
    "too_few",
    "rest_unsure",
    "refused",
]
#: The piece is plainly no order.
Aside = Literal["talk", "struck", "cited", "negated", "replaced", "correction"]


class Doubt(NamedTuple):
    why: Why
    #: The words at fault, by their places in the message; None for the whole piece.
    span: tuple[int, int] | None = None
    #: What may stand in their place or, with no span, be added to the piece.
    choices: Sequence[str] = ()
    refusal: Refusal | None = None


class Unsure(Exception):
    def __init__(self, doubt: Doubt) -> None:
        super().__init__(doubt)
        self.doubt = doubt


def about(why: Why, token: Token | None, choices: Sequence[str] = ()) -> Doubt:
    return Doubt(why, (token.start, token.end) if token else None, choices)
