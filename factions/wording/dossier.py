"""How a claim reads inside a file, whose title already says whom it is about."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from factions.advice.dossier import Claim, Drawer
from factions.advice.statements import Statement
from factions.web.orders.catalogue import DESCRIPTIONS
from factions.wording import terms
from factions.wording.text import code
from gm.wording.signs import listed
from gm.wording.text import say

GRADES = {
    "confirmed": _("confirmed"),
    "unconfirmed": _("unconfirmed"),
    "refuted": _("refuted"),
    "hearsay": _("hearsay"),
}
DRAWERS = {
    "suspect": _("Suspects"),
    "crime": _("Crimes"),
    "faction": _("Enemy sponsors"),
    "note": _("Other notes"),
}
SHOWS = {
    "crimes": _("Crimes"),
    "suspects": _("Suspects"),
    "names": _("Names"),
    "factions": _("Factions"),
    "sponsors": _("Enemy sponsors"),
}

CLAIMS = {
    "robbery": _("Robbery"),
    "murder": _("Murder"),
    "notebook": _("A notebook was used"),
    "neutralised": _("A sponsor of %(value)s, neutralised"),
    "sponsor_lost": _("Our sponsor, neutralised"),
    "member_died": _("One of ours, killed"),
    "member_captured": _("One of ours, taken prisoner"),
    "victim": _("The victim of a crime"),
    "culprit": _("Culprit: %(value)s"),
    "suspect": _("Works for another faction"),
    "name": _("Name: %(value)s"),
    "faction": _("Faction: %(value)s"),
    "class": _("Class: %(value)s"),
    "dead": _("Dead"),
    "met": _("Exists, and survived our attack"),
    "not_found": _("Our attack found nobody"),
    "name_killed": _("We wrote %(value)s, and somebody died"),
    "name_failed": _("We wrote %(value)s, and nothing happened"),
    "sponsor": _("Sponsor: %(value)s"),
    "sponsor_removed": _("We neutralised %(value)s"),
    "no_more_sponsors": _("It had no other sponsors"),
}
_CRIME_AGAINST = _("Crime against %(about)s")

_SOURCES = {
    "fight": pgettext_lazy("source", "Capture"),
    "hand_over": pgettext_lazy("source", "Handed over to us"),
    "questioning": pgettext_lazy("source", "Questioning"),
    "informer": pgettext_lazy("source", "Informer"),
    "news": pgettext_lazy("source", "His faction is out"),
    "deduction": pgettext_lazy("source", "The code proved real"),
    "gm": pgettext_lazy("source", "The GM"),
    "notice": pgettext_lazy("source", "Our own people"),
}


def word_claim(claim: Claim, drawer: Drawer) -> SafeString:
    sentence = _CRIME_AGAINST if (claim.what, drawer) == ("culprit", "suspect") else CLAIMS[claim.what]
    value = terms.class_name(claim.value) if claim.what == "class" else claim.value
    return say(str(sentence), about=code(claim.about), value=code(value))


def word_sources(claim: Claim) -> list[str]:
    """Each source once, with the turns on which it spoke."""
    turns: dict[str, set[int]] = {}
    for statement in claim.heard:
        turns.setdefault(_source(statement), set()).add(statement.turn)
    return [" · ".join(filter(None, [source, _turns(sorted(its))])) for source, its in turns.items()]


def _turns(turns: list[int]) -> str:
    text = gettext("turns %(turns)s") if turns[1:] else gettext("turn %(turns)s")
    return text % {"turns": listed(map(str, turns))}


def _source(statement: Statement) -> str:
    """Hearsay names its source in the player's own words."""
    if statement.grade == "hearsay":
        return statement.source
    return str(_SOURCES.get(statement.source) or DESCRIPTIONS[statement.source].label)
