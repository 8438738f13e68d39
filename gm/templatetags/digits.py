"""The digits that a page is written with."""

from typing import NamedTuple

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from gm.games.permissions import addressed_kind
from gm.models import Game
from gm.registry import KINDS, Kind, kind_of
from gm.web.digits import games_page, in_persian

register = template.Library()


class Digits(NamedTuple):
    persian: bool
    game: Game | None
    account: str


@register.simple_tag(takes_context=True)
def page_digits(context: template.Context) -> Digits:
    """A page that is about no one game has its kind in its address, or may name a `kind`."""
    game = found if isinstance(found := context.get("game"), Game) else None
    kind = kind_of(game) if game else context.get("kind") or _addressed(context)
    persian = get_language() == "fa" and kind and kind.pages.persian_digits
    return Digits(bool(persian), game, getattr(context.get("user"), "username", ""))


def _addressed(context: template.Context) -> Kind | None:
    request = context.get("request")
    return KINDS.get(addressed_kind(request)) if request else None


@register.filter
def in_digits(content: SafeString, digits: Digits) -> SafeString:
    if not digits.persian:
        return content
    game, account = digits.game, digits.account
    return SafeString(games_page(content, game, account) if game else in_persian(content, [account]))
