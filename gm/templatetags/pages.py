"""Filters that every template has."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from operator import attrgetter
from zoneinfo import ZoneInfo

from django import template
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from gm.games.dashboard import last_turn
from gm.games.derived import edition_key
from gm.games.forerunners import Forerunners
from gm.games.talk import Talk
from gm.models import Act, Game, Notice, Report, Seat, Turn, User
from gm.registry import Kind, kind_of
from gm.web import pasting
from gm.web.markdown import markdown
from gm.wording import signs
from gm.wording.departures import word_departure
from gm.wording.log import word_act
from gm.wording.moments import word_day, word_moment
from gm.wording.turns import word_turn

register = template.Library()
register.filter("markdown", markdown)
register.filter("word_act", word_act)
register.filter("word_turn", word_turn)
register.filter("word_departure", word_departure)
register.filter("last_turn", last_turn)
register.filter("edition", edition_key)
register.filter("listed", signs.listed)
for sign in (signs.onward, signs.back, signs.comma, signs.semicolon):
    register.simple_tag(sign)


@register.filter
def moment(when: datetime, user: User) -> SafeString:
    """A time in the reader's zone, or else in UTC, which the page's script turns into his device's."""
    local = when.astimezone(ZoneInfo(user.time_zone) if user.time_zone else UTC)
    text = word_moment(when, user.time_zone or "UTC")
    if user.time_zone:
        return format_html('<time datetime="{}">{}</time>', local.isoformat(), text)
    return format_html('<time datetime="{}" data-device-zone>{} UTC</time>', local.isoformat(), text)


@register.filter
def day(when: datetime, user: User) -> str:
    return word_day(when, user.time_zone or "UTC")


@register.filter
def dice(faces: Iterable[int]) -> SafeString:
    """Faces as HTML. A template's loop is too slow for a review's thousands of dice."""
    return SafeString(" ".join(f'<span class="die face-{face:d}">{face:d}</span>' for face in faces))


@register.filter
def json_in_order(text: str) -> SafeString:
    """A string in Persian would otherwise draw the quotes and numbers after it to its left."""
    parts = re.split(r'("(?:[^"\\]|\\.)*")', text)
    shown = (part if part.isascii() else format_html("<bdi>{}</bdi>", part) for part in parts)
    return format_html_join("", "{}", ((part,) for part in shown))


@register.simple_tag
def unread(game: Game, user: User, seat: Seat | None = None) -> int:
    return Talk(game, user, seat or None).unread()


@register.simple_tag
def answer_in(report: object) -> str:
    """The GM's answer, if the seat's present player may read it. In a review a report has no seat."""
    if not isinstance(report, Report):
        return ""
    return Forerunners(report.seat).answer(report) if report.seat_id else report.answer


@register.simple_tag
def unsaved_messages(request: HttpRequest, turn: Turn) -> list[Seat]:
    return pasting.unsaved(request, turn)


@register.simple_tag
def new_notices(user: User) -> int:
    return Notice.objects.unseen(user) + user.unseen_trouble


@register.filter
def announcements(game: Game, most: int) -> list[Act]:
    """The latest of the turn being played."""
    return list(game.acts.filter(public=True, turn__gte=game.turns_published).order_by("-pk")[:most])


@register.filter
def part(game: Game | Kind, name: str) -> str:
    return (kind_of(game) if isinstance(game, Game) else game).template(name)


@register.simple_tag
def house() -> SafeString:
    """Marks a house ruling in the rulebook."""
    return format_html(
        '<abbr class="house" title="{}">{}</abbr>', _("House ruling"), pgettext("house ruling", "H")
    )


@register.filter
def kind(game: Game | str, path: str = "") -> object:
    """The game's `Kind`, or the field of it that a dotted path names. None on a page that has no game."""
    if not isinstance(game, Game):
        return None
    return attrgetter(path)(kind_of(game)) if path else kind_of(game)


@register.filter
def own_or_hosts(game: Game, name: str) -> list[str]:
    """For `include`: the game's own version of a part, and else the host's."""
    return [part(game, name), f"{name}.html"]
