"""A tip is a lead as one faction tells it to another (12.4). It has no grade, and may be made up."""

from typing import Literal, NamedTuple

from factions.advice.dossier import Claim

Blank = Literal["victim", "code", "name", "sponsor", "faction", "class"]

#: For each topic, what its `about` is, and its `value` if it has one.
TOPICS: dict[str, tuple[Blank, Blank | None]] = {
    "robbery": ("victim", None),
    "murder": ("victim", None),
    "notebook": ("victim", None),
    "victim": ("victim", None),
    "neutralised": ("sponsor", "faction"),
    "culprit": ("victim", "code"),
    "suspect": ("code", None),
    "name": ("code", "name"),
    "faction": ("code", "faction"),
    "class": ("code", "class"),
    "dead": ("code", None),
    "sponsor": ("faction", "sponsor"),
    "no_more_sponsors": ("faction", None),
}
#: What the faction saw for itself is told without its own part in it.
_RETOLD = {"member_died": "murder", "member_captured": "victim", "met": "suspect", "name_killed": "name"}


class Tip(NamedTuple):
    what: str
    about: str
    value: str = ""


def tip_of(claim: Claim, faction: str) -> Tip | None:
    """How that faction would tell the claim. None for an order of its own that came to nothing."""
    if claim.what == "sponsor_lost":
        return Tip("neutralised", claim.about, faction)
    if claim.what == "sponsor_removed":
        return Tip("neutralised", claim.value, claim.about)
    what = _RETOLD.get(claim.what, claim.what)
    return Tip(what, claim.about, claim.value) if what in TOPICS else None
