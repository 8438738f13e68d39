"""Words for warnings and the ledger."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from factions.advice.cautions import Caution
from factions.advice.ledger import Entry
from factions.wording import terms
from factions.wording.text import code, codes
from gm.wording.text import say

_CAUTIONS = {
    "unguarded": _("Unguarded, and will escape: %(codes)s."),
    "coins": _(
        "If they all join, the recruits cost %(price)s, and you have %(coins)s. "
        "An order that you cannot pay for is cancelled."
    ),
    "cheap_ward": _("%(code)s is cheaper than %(codes)s, and so takes a hit first."),
    "own_name": _("This is the name of your own %(code)s."),
    "dead": _("As far as you know, no living character has the code %(code)s."),
    "no_sponsor": _("As far as you know, no faction has the sponsor %(code)s."),
    "no_notebook": _(
        "Nobody here has a notebook. One can be used only if another faction passes it this turn."
    ),
    "no_captives": _(
        "You will hold no captives. This guards only those whom you take or are handed this turn."
    ),
    "held_ward": _(
        "%(code)s is a captive, and only his holder can guard him. Attack his code to rescue him."
    ),
    "given_up": _("Your deal comes first, so by then %(code)s will no longer be your captive."),
    "answered": _("You already have a confirmed answer: %(answer)s."),
    "near_miss": _("%(code)s is not quite what you know. Did you mean %(codes)s?"),
}
_NAME_DOUBTS = {
    "unconfirmed": _("This name is unconfirmed. If it is false, the notebook's use is wasted."),
    "refuted": _("This name has been refuted."),
    "written": _("You have already written this name."),
}


def word_caution(caution: Caution) -> SafeString:
    data = caution.data
    if caution.cause == "doubtful_name":
        return say(str(_NAME_DOUBTS[data["grade"]]))
    if caution.cause == "coins":
        return say(str(_CAUTIONS["coins"]), **{name: terms.coins(number) for name, number in data.items()})
    parts = {name: codes(value) if name == "codes" else code(value) for name, value in data.items()}
    return say(str(_CAUTIONS[caution.cause]), **parts)


def word_entry(entry: Entry) -> SafeString:
    if entry.cause == "recruited":
        return say(gettext("Recruited %(code)s"), code=code(entry.data["code"]))
    if entry.cause == "income":
        number = entry.data["sponsors"]
        return say(ngettext("%(number)s sponsor", "%(number)s sponsors", number), number=number)
    if entry.cause in ("coins_given", "coins_received"):
        gift = gettext("Gift to %(faction)s") if entry.coins < 0 else gettext("Gift from %(faction)s")
        return say(gift, faction=code(entry.data["faction"]))
    causes = {
        "start": gettext("Left after buying the roster"),
        "robbery": gettext("Robbery"),
        "coins_changed": gettext("The GM's ruling"),
        "dropped_out": gettext("Out of the game."),
    }
    return say(causes[entry.cause])
