"""Why a file could not be imported."""

from django.utils.translation import gettext as _

from gm.archive.errors import TOO_LARGE, UNUSABLE, spell
from gm.contract.limits import MAX_MEGABYTES
from gm.contract.rules import Problem


def word_fault(problem: Problem) -> str:
    # Cut, since they may quote the file.
    data = {name: printable(str(value)[:200]) for name, value in problem.data.items()}
    whole = {
        "not_an_export": _("This is not the export of a game."),
        "players_view": _(
            "This is one player's export, which holds only what he knows. "
            "To import a game, ask its GM for the export of the whole game."
        ),
        "newer": _("This file was made by a newer release of Death Note GM. Update this site to import it."),
        "unknown_kind": _("This site does not host the game “%(kind)s”."),
        "wrapped": _("Something comes before the export in this file. Leave only what is between { and }."),
        "cut_short": _("The file breaks off before its end. Download or copy it again."),
        UNUSABLE: _(
            "The site failed on %(place)s in this file (%(detail)s). Unless the file has been edited, "
            "that is a fault of the site."
        ),
        TOO_LARGE: _(
            "This game is too large to import here: at %(place)s it passes the limit of %(most)s. "
            "Whoever runs the site can import it with import_game."
        ),
    }
    place = printable(spell(problem.path))
    if problem.code in whole:
        return whole[problem.code] % (data | {"place": place})
    text = (
        _("The file is damaged at %(place)s: %(cause)s.") if place else _("The file is damaged: %(cause)s.")
    )
    return text % {"place": place, "cause": _cause(problem.code) % data}


def word_too_many_bytes() -> str:
    text = _("The file is larger than %(most)s MB. Whoever runs the site can import it with import_game.")
    return text % {"most": MAX_MEGABYTES}


def _cause(code: str) -> str:
    return {
        "not_json": _("it is not valid JSON at line %(line)s, column %(column)s"),
        "not_text": _("it is not in UTF-8; download it again, or save it as that"),
        "too_deep": _("lists or objects are nested more than %(most)s deep"),
        "too_much": _("it holds more than the limit of %(most)s"),
        "too_dense": _("it has over %(most)s lists and objects, which no game of its size does"),
        "bad_number": _("a number is out of range"),
        "bad_text": _("a text has a character that cannot be stored"),
        "missing": _("this field is missing"),
        "incomplete": _("it is not written out in full, as the site keeps it"),
        "unknown_field": _("the format has no such field"),
        "wrong": _("the value cannot be used (%(detail)s)"),
        "repeated": _("“%(value)s” comes twice"),
        "dangling": _("it refers to “%(value)s”, which is not in the game"),
        "out_of_order": _("it should be %(expected)s"),
        "mismatch": _("it does not agree with “%(other)s”"),
    }[code]


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " if letter.isspace() else "?" for letter in text)
