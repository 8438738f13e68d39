"""Faces, icons and the colours of seats, as HTML. None of them adds a word to a page's text."""

from functools import cache, lru_cache
from html import escape

from django.utils.safestring import SafeString
from lucide.templatetags.lucide import lucide

from gm.models import Game
from gm.web import portraits
from gm.web.charts import look_of

#: About how many faces `page_weight` leaves a page. A longer list takes a compact form, without them.
MOST_FACES = 26


# A long page shows one person many times, and folding his code is most of the work.
@lru_cache(maxsize=4096)
def face(code: str, classes: str = "") -> SafeString:
    """`classes` are its frame, size and tint. They must follow what the reader knows, never the truth."""
    source = portraits.address(code, emblem="sponsor" in classes.split())
    return SafeString(
        f'<span class="face {escape(classes)}"><img src="{source}" alt="" loading="lazy"></span>'
    )


@cache
def icon(name: str) -> SafeString:
    return SafeString(lucide(name, size=None, aria_hidden="true", **{"class": f"icon icon-{name}"}))


def tint(game: Game, title: str | None) -> str:
    """The CSS classes of the seat with that title, if there is one."""
    number = game.seat_numbers.get(title or "")
    return style(number) if number else ""


def style(number: int) -> str:
    """A seat's colour and shape."""
    return "style-{} shape-{}".format(*look_of(number))


def side(game: Game, title: str) -> SafeString:
    """A seat's title in its colour, after its shape."""
    return SafeString(f'<b class="side {tint(game, title)}"><bdi>{escape(title)}</bdi></b>')
