"""Why a piece of a message was not taken as an order."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from factions.text.doubts import Aside, Why
from factions.text.reading import Piece, Reading
from factions.wording.refusals import word_problem
from gm.contract.rules import Problem

_DOUBTS: Mapping[Why, StrOrPromise] = {
    "no_action": _("It is not clear what is to be done here."),
    "as_before": _("The orders have to be spelled out."),
    "no_people": _("Who is to do this?"),
    "no_target": _("This order names no target that the faction knows. Put an unknown one in quotes."),
    "no_party": _("To which faction?"),
    "no_sum": _("How many coins? Write one number, in digits."),
    "one_target": _("An order has one target, and “%(words)s” would be a second."),
    "wrong_target": _("This order cannot be aimed at “%(words)s”."),
    "tangled": _("It is not clear who does what here. Put each order on a line of its own."),
    "ambiguous": _("“%(words)s” fits more than one. Which is meant?"),
    "unknown_person": _("It is not clear who “%(words)s” is."),
    "stranger": _("The faction knows nothing called “%(words)s”."),
    "which_notebook": _("Which notebook is meant?"),
    "condition": _("An order cannot have a condition."),
    "question": _("This is a question."),
    "undecided": _("This is not decided yet, or not meant for this turn."),
    "corrected": _("The message corrects this, and it is not clear what still holds."),
    "twice": _("“%(words)s” has more than one order."),
    "miscounted": _("The number here does not fit the people."),
    "too_few": _("Too few are free and idle for “%(words)s”."),
    "rest_unsure": _("Who “%(words)s” are depends on another piece, which is not clear yet."),
}

ASIDES: Mapping[Aside, StrOrPromise] = {
    "talk": _("not an order"),
    "struck": _("left out"),
    "cited": _("a quotation"),
    "negated": _("no order is given"),
    "replaced": _("replaced further on"),
    "correction": _("taken into account"),
}


def word_doubt(reading: Reading, piece: Piece) -> str:
    """Empty for a piece that needs no question."""
    if not (doubt := piece.doubt):
        return ""
    if doubt.refusal:
        return word_problem(Problem(doubt.refusal.why.value, (), doubt.refusal.data))
    start, end = doubt.span or (piece.start, piece.end)
    return str(_DOUBTS[doubt.why]) % {"words": reading.text[start:end].strip('«»“”„"')}
