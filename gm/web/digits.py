"""Persian digits, for the Persian pages of a game that asks for them.

Numbers reach a page from templates, translations and dates alike, so they are changed once, in the finished
HTML. Attributes are left alone, and with them addresses and the values of forms.
"""

import re
from collections.abc import Iterable

from django.utils.html import escape

from gm.models import Game

_PERSIAN = str.maketrans("0123456789.%", "۰۱۲۳۴۵۶۷۸۹٫٪")

_TAG = re.compile(r"(<[^>]*>)")
#: People's own words, and whatever is there to be copied. A `bdi` with a direction holds the site's words.
_KEPT = re.compile(r'<(bdi(?=>| class)|textarea|code|pre\b|\w+(?=[^>]* class="(?:[^"]* )?prose[" ]))')
#: An entity, a word with a Latin letter such as "S4" or "SHA-256", or else a number.
_WORD = r"&#?\w+;|[0-9]*[A-Za-z][A-Za-z0-9+:/._-]*|([0-9]+(?:\.[0-9]+)?%?)"


def in_persian(html: str, typed: Iterable[str] = ()) -> str:
    """Any of the `typed` texts stays as it is wherever it stands, unless it is only a number."""
    own: set[str] = {
        escape(text) for text in typed if re.search("[0-9]", text) and any(map(str.isalpha, text))
    }
    words = re.compile("|".join([*map(re.escape, sorted(own, key=len, reverse=True)), _WORD]))
    pieces = _TAG.split(html)
    kept, depth = "", 0
    for place, piece in enumerate(pieces):
        if not place % 2:
            pieces[place] = piece if depth else words.sub(_number, piece)
        elif depth:
            depth += piece.startswith((f"<{kept}>", f"<{kept} ")) - (piece == f"</{kept}>")
        elif opened := _KEPT.match(piece):
            kept, depth = opened[1], 1
    return "".join(pieces)


def _number(word: re.Match[str]) -> str:
    return word[0].translate(_PERSIAN) if word[1] else word[0]


def games_page(html: str, game: Game, account: str) -> str:
    """Names and reasons also stand in the site's own sentences, where no element marks them."""
    typed = {game.title, account}
    for number, title, *names in game.seats.values_list("number", "title", "nickname", "user__username"):
        typed |= {title.removeprefix(f"{number}. "), *names}
        # A title may begin with its seat's number, which is the site's.
        if title.startswith(f"{number}. "):
            html = html.replace(f"<bdi>{escape(title)}<", f'<bdi dir="auto">{escape(title)}<')
    for logged in game.acts.values_list("author_name", "author__username", "data__player", "data__reason"):
        typed.update(logged)
    return in_persian(html, [text for text in typed if isinstance(text, str)])
