"""A game in a few words, for somebody who is not in it. Plain text."""

import re
from html import unescape

from django.utils import translation
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.html import strip_tags
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from gm.games.applications import offers_new_seat
from gm.games.public_page import Seats, takes_applications
from gm.models import Game
from gm.registry import kind_of
from gm.web.markdown import markdown
from gm.wording.signs import listed

#: About as much as a messenger's preview shows.
_PREVIEW = 200


def word_pace(game: Game) -> str:
    if schedule := game.schedule:
        days = listed(WEEKDAYS_ABBR[day] for day in schedule["weekdays"])
        when = {"days": days, "time": schedule["time"], "zone": schedule["zone"]}
        return _("Deadlines: %(days)s, at %(time)s (%(zone)s)") % when
    if not (hours := game.turn_hours):
        return _("No deadlines")
    time = ngettext("%(number)s hour", "%(number)s hours", hours) % {"number": hours}
    if not hours % 24:
        time = ngettext("%(number)s day", "%(number)s days", hours // 24) % {"number": hours // 24}
    text = _("%(time)s for a full phase") if kind_of(game).phased else _("%(time)s for a turn")
    return text % {"time": time}


def word_seats(game: Game, seats: Seats) -> str:
    if not seats.free:
        grows = takes_applications(game) and offers_new_seat(game)
        return _("New players can join") if grows else _("No free seats")
    return _("Free seats: %(free)s of %(total)s") % {"free": len(seats.free), "total": seats.total}


def word_preview(game: Game, seats: Seats) -> str:
    """In the game's language, since a messenger asks in none of its reader's."""
    with translation.override(game.language):
        state = [_("The game is over")] if game.over else [word_pace(game), word_seats(game, seats)]
        facts = [kind_of(game).name, *state]
        spaced = re.sub("(?=<(?:br|/p|/h|/li))", " ", markdown(game.premise))
        premise = " ".join(unescape(strip_tags(spaced)).split()) or str(kind_of(game).wording.pitch)
        return f"{' · '.join(map(str, facts))}. {Truncator(premise).chars(_PREVIEW)}"
