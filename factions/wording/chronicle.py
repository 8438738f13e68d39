"""A turn's crimes as a city's gossip. It is made from their numbers alone, so it can name nobody."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from gm.models import Draft

#: Ways to say the same, by the least number of crimes that they fit.
Scale = Mapping[int, Sequence[StrOrPromise]]

_OPENINGS: Scale = {
    0: [
        _("The city has caught its breath: not one crime made the papers."),
        _("The streets were so quiet that the crime reporters wrote about the weather."),
        _("No sirens, no shots. The old-timers say that such calm never lasts."),
    ],
    1: [
        _("The city slept badly."),
        _("The morning papers have something to tell again."),
        _("Uneasy rumours are going round the city."),
    ],
    5: [
        _("The sirens did not stop until dawn."),
        _("The crime column no longer fits on one page."),
        _("The city is in a fever."),
    ],
}
#: By offence. "sudden" is a murder by notebook.
_CRIMES: Mapping[str, Scale] = {
    "robbery": {
        1: [
            _("Somebody came home with empty pockets."),
            _("A daring robbery is the talk of the market."),
        ],
        2: [
            _("Several citizens parted with their wallets, and not by choice."),
            _("Robbers struck more than once, and got clean away."),
            _("After a few hold-ups, the shops are closing early."),
        ],
        5: [
            _("A wave of robberies swept the streets."),
            _("The robbed are queueing to tell their stories."),
            _("There were so many robberies that the locksmiths have sold out."),
        ],
    },
    "murder": {
        1: [
            _("A body was found at dawn."),
            _("Somebody has settled a score in blood."),
        ],
        2: [
            _("Shots rang out, and more than one person did not come home."),
            _("The morgue worked through the night."),
        ],
    },
    "sudden": {
        1: [
            _("The doctors are at a loss: healthy hearts do not just stop."),
            _("People whisper of death that comes without a wound."),
        ],
    },
    "capture": {
        1: [
            _("Witnesses saw somebody bundled into a car."),
            _("There are fresh notices of the missing on the lamp posts."),
        ],
    },
    "neutralised": {
        1: [
            _("In business circles, somebody generous has stopped answering the telephone."),
            _("The rich are hiring bodyguards: it has become dangerous to give money."),
        ],
    },
}
_CLOSINGS: Scale = {
    1: [
        _("The mayor asks everybody to keep calm."),
        _("As usual, the neighbours heard nothing."),
        _("City hall has no comment."),
        _("Nobody believes that this is the end of it."),
        _("Citizens are advised to stay in after dark."),
    ],
}


def chronicle(draft: Draft) -> str:
    if not draft.turn.number:
        return ""
    counts = Counter(
        "sudden" if crime["notebook"] and crime["offence"] == "murder" else crime["offence"]
        for crime in draft.snapshot["crimes"]
    )
    told = [(scale, counts[offence]) for offence, scale in _CRIMES.items()]
    scales = [(_OPENINGS, counts.total()), *told, (_CLOSINGS, counts.total())]
    return " ".join(filter(None, (_pick(scale, count, draft.turn.number) for scale, count in scales)))


def _pick(scale: Scale, count: int, turn: int) -> str:
    """In rotation, so that two turns in a row share no sentence."""
    reached = [ways for least, ways in scale.items() if count >= least]
    return str(reached[-1][turn % len(reached[-1])]) if reached else ""
