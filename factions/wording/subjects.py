"""Whom an event of a report is about, as far as the report itself tells."""

from typing import NamedTuple

from factions.advice.dossier import Drawer
from gm.contract.rules import Json


class Subject(NamedTuple):
    code: str = ""
    #: The CSS classes of his face.
    frame: str = ""
    #: Whether he is of the reader's own faction.
    own: bool = False
    #: Where the dossier has what may be done about him.
    drawer: Drawer = "note"


#: For the events that name somebody by `code`, the rest of their subject.
_CODED: dict[str, tuple[str, bool, Drawer]] = {
    "member_died": ("dead", True, "crime"),
    "member_captured": ("captive", True, "crime"),
    **dict.fromkeys(("member_rescued", "member_escaped", "member_released"), ("", True, "crime")),
    **dict.fromkeys(("member_freed", "member_revived", "member_joined", "recruited"), ("", True, "note")),
    **dict.fromkeys(("prisoner_taken", "captive_received"), ("captive", False, "suspect")),
    **dict.fromkeys(("captive_died", "captive_gone"), ("dead", False, "note")),
    **dict.fromkeys(("captive_rescued", "captive_taken", "captive_escaped"), ("", False, "suspect")),
    **dict.fromkeys(("captive_freed", "member_left"), ("", False, "note")),
    "sponsor_joined": ("sponsor", False, "note"),
    "sponsor_left": ("sponsor dead", False, "note"),
}
#: For each topic of a lead, the field that has its subject's code, and his frame and drawer.
_LEADS: dict[str, tuple[str, str, Drawer]] = {
    **dict.fromkeys(("robbery", "notebook"), ("about", "victim", "crime")),
    "murder": ("about", "victim dead", "crime"),
    **dict.fromkeys(("neutralised", "sponsor_lost"), ("about", "sponsor dead", "crime")),
    **dict.fromkeys(("name", "faction", "class", "suspect"), ("about", "", "suspect")),
    "culprit": ("value", "", "suspect"),
    "sponsor": ("value", "sponsor", "faction"),
}
_TARGETS: dict[str, tuple[str, bool, Drawer]] = {
    "killed": ("dead", False, "note"),
    "captured": _CODED["prisoner_taken"],
    "survived": ("", False, "suspect"),
    "freed": _CODED["member_rescued"],
    "still_held": _CODED["member_captured"],
}


def subject_of(event: Json) -> Subject:
    """An empty one for an event that is about no one person."""
    code, data = event["code"], event["data"]
    if code in _CODED:
        return Subject(str(data["code"]), *_CODED[code])
    if code == "attacked":
        return Subject(str(data["target"]), *_TARGETS[data["fate"]])
    if code == "lead" and data["what"] in _LEADS:
        field, frame, drawer = _LEADS[data["what"]]
        return Subject(str(data[field]), frame, drawer=drawer)
    if code in ("notebook_taken", "notebook_received", "notebook_inherited"):
        return Subject(str(data["carrier"]), own=True)
    if code == "sponsors_found" and data["codes"]:
        return Subject(str(next(iter(data["codes"]))), "sponsor")
    return Subject()
