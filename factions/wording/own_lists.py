"""What the GM is told of his own lists."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from factions.rules.own_lists import Stock
from factions.rules.rulings.own_names import ChangeList
from factions.wording.text import Line, codes
from gm.contract.rules import Json
from gm.wording.text import say

TITLES = {"code": gettext_lazy("Codes"), "name": gettext_lazy("Real names")}
#: Why an entry is left out.
OMISSIONS = {
    "repeat": gettext_lazy("Left out, as they are listed already: %(entries)s."),
    "in_use": gettext_lazy("Left out, as the game uses them already: %(entries)s."),
    "look_alike": gettext_lazy("Left out, as they could be mistaken for others: %(entries)s."),
    "unfit": gettext_lazy("Left out, as they are too long or have no letter or digit: %(entries)s."),
    "unlisted": gettext_lazy("Not on the list, so not struck off: %(entries)s."),
}


def word_change(change: ChangeList) -> str:
    """Without the entries, which may be thousands."""
    text = _("The list “%(list)s”: %(added)s added, %(struck)s struck off.")
    if not change.struck:
        text = _("The list “%(list)s”: %(added)s added.")
    elif not change.added:
        text = _("The list “%(list)s”: %(struck)s struck off.")
    return text % {"list": TITLES[change.sort], "added": len(change.added), "struck": len(change.struck)}


def word_ran_out(data: Json) -> Line:
    text = _("The list “%(list)s” ran out, so the site made these up: %(made)s.")
    return Line(say(text, list=TITLES[data["sort"]], made=codes(data["made"])), "bad")


def warnings(stock: Stock) -> Iterator[tuple[str, str]]:
    """Each one's code and its words."""
    parts = {"list": TITLES[stock.sort], "left": len(stock.left), "odds": stock.odds}
    if stock.out:
        text = _(
            "The list “%(list)s” has run out. The site now makes up its own, which stand out, "
            "and a turn that has any waits for your review."
        )
        yield "out", text % parts
    elif stock.low:
        yield "low", _("The list “%(list)s” is running low. Entries left: %(left)s.") % parts
    if stock.odds:
        text = _(
            "The list “%(list)s” is short enough to guess through: whoever knows its source would hit "
            "a living character with about 1 guess in %(odds)s."
        )
        yield "guessable", text % parts
    if stock.numbered:
        text = _("Most of the list “%(list)s” differs only by a number, so a player can guess the rest.")
        yield "numbered", text % parts
