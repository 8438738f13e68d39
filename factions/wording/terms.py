"""The rulebook's terms."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

KINDS = {"sect": _("Kira sect"), "mafia": _("Mafia clan"), "police": _("Police squad")}

_CLASSES = {
    "gopokid": _("gopokid"),
    "supporter": _("supporter"),
    "follower": _("follower"),
    "bandit": _("bandit"),
    "fighter": _("fighter"),
    "engineer": _("engineer"),
    "analyst": _("analyst"),
}

SKILLS = {
    "force": pgettext_lazy("skill", "force"),
    "robbery": pgettext_lazy("skill", "robbery"),
    "investigation": pgettext_lazy("skill", "investigation"),
    "sponsors": pgettext_lazy("skill", "sponsors"),
}

MODES = {"kill": _("kill"), "capture": _("kill or capture"), "alive": _("take alive")}
MODE_HINTS = {
    "kill": _("Every 6 or more kills."),
    "capture": _("6 to 8 kill; 9 and 10 take a prisoner."),
    "alive": _("9 and 10 take a prisoner; 6 to 8 do nothing."),
}

STATUSES = {
    "done": pgettext_lazy("order", "carried out"),
    "cancelled": pgettext_lazy("order", "cancelled"),
    "rejected": pgettext_lazy("order", "rejected"),
}

FATES = {
    "fight": _("died in a fight"),
    "captive": _("died in captivity"),
    "sudden": _("died suddenly"),
    "gone": _("vanished with the faction"),
}


def class_name(class_: str) -> str:
    """The author's classes have a name in each language, and the GM's own only the one that he gave."""
    return str(_CLASSES.get(class_, class_))


def coins(number: int) -> str:
    return ngettext("%(number)s coin", "%(number)s coins", number) % {"number": number}


def dice(number: int) -> str:
    return ngettext("%(number)s die", "%(number)s dice", number) % {"number": number}
