"""The codes and names that a faction knows, and which of them a typed one nearly is."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from factions.advice.dossier import Dossier
from factions.advice.spellings import Spellings
from factions.advice.statements import Statement
from factions.rules.view import View
from gm.contract.rules import Json

Sort = Literal["code", "name"]
#: More than this many spellings are not offered for one text.
MOST_OFFERED = 5

#: What comes of these orders is about the code as the faction typed it.
QUESTIONS = ("inquest", "find_name", "find_faction")
#: These orders name a captive, or are refused.
_OF_A_CAPTIVE = ("execute", "release", "hand_over")
#: Topics whose `about` is a faction, and those that tell only that a typed text was of no use.
_ABOUT_A_FACTION = ("sponsor", "no_more_sponsors", "sponsor_removed")
_MISSES = ("not_found", "name_failed")
_VALUES: dict[str, Sort] = {
    "culprit": "code",
    "sponsor": "code",
    "sponsor_removed": "code",
    "name": "name",
    "name_killed": "name",
}


class Aim(NamedTuple):
    """The field of an order in which any code or name may be typed (2.2)."""

    field: str
    sort: Sort


def aim_of(order: Json) -> Aim | None:
    if order["do"] == "write":
        return Aim("name", "name")
    return Aim("target", "code") if order.get("target") and order["do"] not in _OF_A_CAPTIVE else None


def named_in(what: str, about: str, value: str) -> Iterator[tuple[Sort, str, bool]]:
    """The codes and names in a lead or a claim, each with whether it is its subject."""
    if what in _VALUES:
        yield _VALUES[what], value, False
    # A name heard without a code is filed under itself.
    if what not in _ABOUT_A_FACTION and about != value:
        yield "code", about, True


class Known:
    """Built from the view and the dossier alone, so a lie is in it as a truth is."""

    def __init__(self, view: View, dossier: Dossier) -> None:
        """It keeps the spellings alone, and so is quick to fetch from a cache."""
        claims = (claim for claim in dossier.claims if claim.what not in _MISSES)
        heard = sorted((each for claim in claims for each in claim.heard), key=_in_own_words)
        texts = _in_view(view)
        for each in heard:
            for sort, text, is_subject in named_in(each.what, each.about, each.value):
                if not (is_subject and _unvouched(each)):
                    texts[sort].append(text)
        self._told = {sort: Spellings(its) for sort, its in texts.items()}
        self._asked = Spellings(each.about for each in heard if _unvouched(each))

    def has(self, sort: Sort, typed: str) -> bool:
        return typed in self._told[sort] or (sort == "code" and typed in self._asked)

    def offers(self, sort: Sort, typed: str) -> list[str]:
        """What it may have been meant for, the nearest first; nothing if it is known as it is."""
        if not typed or typed in self._told[sort]:
            return []
        offers = self._told[sort].near(typed)
        # Having asked about a code does not vouch for its spelling, or one slip would excuse the next.
        if sort == "code" and typed not in self._asked:
            offers += (each for each in self._asked.near(typed) if each not in self._told[sort])
        return offers


def _in_view(view: View) -> dict[Sort, list[str]]:
    codes = [*(each.code for each in view.roster), *(each.code for each in view.captives), *view.sponsors]
    return {"code": codes, "name": [member.name for member in view.roster]}


def _unvouched(statement: Statement) -> bool:
    """Whether its subject is only what the faction typed: a lie is told of any code at all (9.6)."""
    return statement.source in QUESTIONS and statement.grade != "confirmed"


def _in_own_words(statement: Statement) -> bool:
    """Such statements come last, so that a code is offered as the game spells it."""
    return statement.source in QUESTIONS or statement.grade == "hearsay"
