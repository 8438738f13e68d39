"""What a case is called, and how it stands."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from factions.advice.cases import Case, Stage

_TITLES = {
    "robbery": _("Robbery"),
    "murder": _("Murder"),
    "member_died": _("Murder"),
    "member_captured": _("Abduction"),
    "notebook": _("A notebook was used"),
    "neutralised": _("A sponsor neutralised"),
    "sponsor_lost": _("A sponsor neutralised"),
}
#: An order as something to do to whom a card shows.
STEPS = {
    "inquest": _("Find the culprits"),
    "find_name": _("Find the name"),
    "find_faction": _("Find the faction"),
    "attack": _("Make an attack"),
    "write": _("Write in the notebook"),
    "retrieve": _("Retrieve a notebook"),
    "neutralise": _("Neutralise"),
    "guard": _("Post a guard"),
    "execute": _("Execute"),
    "release": _("Release"),
    "hand_over": _("Hand over"),
}


def title(case: Case) -> str:
    return str(_TITLES.get(case.crime.what if case.crime else "") or gettext("A crime"))


def state(case: Case, writes: bool) -> str:
    """`writes` is whether the reader has a notebook that he may use."""
    if case.needs_rescue:
        return gettext("One of yours is held captive")
    states = {
        Stage.DOUBTFUL: gettext("No name is confirmed yet") if writes else "",
        Stage.UNSOLVED: gettext("Every trail has gone cold") if case.suspects else gettext("No suspects yet"),
    }
    return states.get(case.stage) or pressing(case.stage, writes)


def pressing(stage: Stage, writes: bool) -> str:
    """What of a hunt at that stage needs the reader now, if anything."""
    if stage == Stage.HELD:
        return gettext("A suspect is your captive")
    return gettext("A name is ready to write") if writes and stage == Stage.NAMED else ""
