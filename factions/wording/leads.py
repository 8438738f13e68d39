"""How a lead reads. A lie and an unconfirmed truth get the very same words."""

import re
from collections.abc import Callable

from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from factions.advice.tips import Tip
from factions.wording import terms
from factions.wording.text import Line, code
from gm.wording.text import say

SENTENCES = {
    "robbery": _("%(about)s was robbed."),
    "murder": _("%(about)s was murdered."),
    "notebook": _("A notebook was used against %(about)s."),
    "neutralised": _("%(about)s, a sponsor of %(value)s, was neutralised."),
    "sponsor_lost": _("Your sponsor %(about)s was neutralised."),
    "culprit": _("%(value)s took part in the crime against %(about)s."),
    "name": _("The real name of %(about)s is %(value)s."),
    "faction": _("%(about)s belongs to %(value)s."),
    "class": _("The class of %(about)s is %(value)s."),
    "sponsor": _("%(value)s is a sponsor of %(about)s."),
    "no_more_sponsors": _("%(about)s has no sponsors that you do not know."),
    "suspect": _("An informer says that %(about)s works for another faction."),
}
#: A tip reads the same whatever its sender's source was.
_TIPS = SENTENCES | {
    "victim": _("%(about)s was the victim of a crime."),
    "suspect": _("%(about)s works for one of the factions."),
    "dead": _("%(about)s is dead."),
    "no_more_sponsors": _("%(about)s has no other sponsors."),
}
#: As a lead reads under the code of whom it is about.
_CAPTIONS = SENTENCES | {
    "robbery": _("The victim of a robbery"),
    "murder": _("The victim of a murder"),
    "notebook": _("The victim of a notebook"),
    "neutralised": _("A sponsor of %(value)s, neutralised"),
    "culprit": _("Culprit in the case of %(about)s"),
    "name": _("Real name: %(value)s"),
    "faction": _("Faction: %(value)s"),
    "class": _("Class: %(value)s"),
    "sponsor": _("A sponsor of %(about)s"),
    "suspect": _("Works for another faction, an informer says"),
}


def under_its_subject(what: str, about: str, value: str) -> SafeString:
    worded = terms.class_name(value) if what == "class" else value
    return say(str(_CAPTIONS[what]), about=code(about), value=code(worded))


def word_lead(what: str, about: str, value: str, confirmed: bool) -> Line:
    worded = terms.class_name(value) if what == "class" else value
    text = say(str(SENTENCES[what]), about=code(about), value=code(worded))
    if what == "sponsor_lost":
        return Line(text, "bad")
    return Line(
        text, "good" if confirmed else "", mark=gettext("confirmed") if confirmed else gettext("unconfirmed")
    )


def show_tip(tip: Tip) -> str:
    return say(str(_TIPS[tip.what]), **_parts(tip, code))


def word_tip(tip: Tip) -> str:
    """As a message, in Markdown."""
    return gettext("A lead for your dossier: %(lead)s") % {"lead": _TIPS[tip.what] % _parts(tip, _literal)}


def _parts(tip: Tip, set_off: Callable[[str], str]) -> dict[str, str]:
    value = terms.class_name(tip.value) if tip.what == "class" else tip.value
    return {"about": set_off(tip.about), "value": set_off(value)}


def _literal(text: str) -> str:
    return f"``` {text} ```" if re.search(r"[*~`\[<]", text) else f"**{text}**"
