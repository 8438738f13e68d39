"""How a game or an account stands with the Telegram bot."""

from django import template
from django.db.models import Q
from django.utils import timezone

from gm.contract.rules import Json
from gm.models import ChatAccount, ChatGroup, ChatLink, ChatSeat, Game, Heartbeat, Seat, User
from gm.runtime import heartbeat
from gm.telegram import ties

register = template.Library()


@register.simple_tag
def in_telegram(game: Game, seat: Seat | None = None) -> Json | None:
    """For a GM: a seat's tie and link or, with no seat, those of the game's group. None with no bot."""
    if not ties.offered_in(game):
        return None
    # Read once for a page, however many seats it lists.
    if "telegram" not in vars(game):
        vars(game)["telegram"] = _read(game)
    tied, links, silent = vars(game)["telegram"]
    key = seat and seat.pk
    tie, link = tied.get(key), links.get(key)
    unconfirmed = tie.unconfirmed(game.turns_published) if tie and seat else ""
    return {"tie": tie, "link": link and link.address, "silent": silent, "unconfirmed": unconfirmed}


def _read(game: Game) -> tuple[object, object, bool]:
    seats = ChatSeat.objects.held().filter(seat__game=game, account=None)
    group = ChatGroup.objects.filter(game=game).select_related("chat").first()
    links = ChatLink.objects.filter(Q(seat__game=game) | Q(game=game), expires_at__gt=timezone.now())
    silent = heartbeat.too_old(Heartbeat.last(Heartbeat.TELEGRAM))
    tied: dict[int | None, object] = {tie.seat_id: tie for tie in seats}
    return tied | {None: group}, {each.seat_id: each for each in links}, silent


@register.simple_tag
def own_telegram(user: User) -> Json:
    link = ChatLink.objects.filter(user=user).first()
    account = ChatAccount.objects.filter(user=user).select_related("chat").first()
    return {"link": link and link.address, "chat": account and account.chat}
