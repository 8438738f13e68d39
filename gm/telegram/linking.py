"""Following a deep link."""

from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.models import Channel, Chat, ChatAccount, ChatGroup, ChatLink, ChatSeat, Game, Seat, User
from gm.telegram import ties
from gm.turns.locking import Conflict, locked


def redeem(chat: Chat, token: str, private: bool) -> str:
    """Spend the link, and give the greeting. Raises Conflict if this chat cannot use it."""
    live = ChatLink.objects.filter(token_hash=link_tokens.digest(token), expires_at__gt=timezone.now())
    link = live.first()
    if link is None:
        raise _spent()
    if link.game and private:
        raise Conflict("for_group", _("This link is for a group. Open it again, and choose the group."))
    if link.game:
        return _tie_group(chat, live, link.game)
    if not private:
        link.delete()
        return _(
            "That link was for one player's private chat. The group has seen it, so it no longer works: "
            "get a new one."
        )
    if link.seat:
        return _tie_seat(chat, live, link.seat)
    assert link.user
    return _tie_account(chat, live, link.user)


def _spent() -> Conflict:
    return Conflict("spent", _("This link has been used, or has expired."))


def _spend(chat: Chat, live: QuerySet[ChatLink]) -> None:
    """Read again under the lock, since the link may have been withdrawn meanwhile."""
    link = live.first()
    if link is None:
        raise _spent()
    link.delete()
    if not chat.seats.exists():
        chat.language = link.language
        chat.save(update_fields=["language"])
        translation.activate(chat.language)


def _tie_seat(chat: Chat, live: QuerySet[ChatLink], seat: Seat) -> str:
    with locked(seat.game_id) as game:
        account = ChatAccount.objects.filter(chat=chat).first()
        if account and game.is_run_by(account.user):
            raise Conflict("barred", _("You run this game. Send the link to its player: it still works."))
        if any(tie.seat.game_id == game.pk for tie in ties.seats_of(chat)):
            raise Conflict("barred", _("This chat already has a seat in that game."))
        _spend(chat, live)
        ChatSeat.objects.create(chat=chat, seat=seat)
    return _("You play in “%(game)s” as %(name)s.") % {"game": game.title, "name": seat.nickname}


def _tie_account(chat: Chat, live: QuerySet[ChatLink], user: User) -> str:
    User.objects.select_for_update().get(pk=user.pk)
    _spend(chat, live)
    Channel.objects.filter(pk__in=ChatAccount.objects.filter(chat=chat).values("channel")).delete()
    user.channels.filter(kind=ties.CHANNEL).delete()
    channel = user.channels.create(
        kind=ties.CHANNEL, address=str(chat.number), confirmed=True, language=chat.language
    )
    ChatAccount.objects.create(chat=chat, user=user, channel=channel)
    return _("The notices of the account %(name)s now come here.") % {"name": user.username}


def _tie_group(chat: Chat, live: QuerySet[ChatLink], game: Game) -> str:
    with locked(game.pk):
        _spend(chat, live)
        ChatGroup.objects.create(chat=chat, game=game)
    return _("This group now gets the public news of “%(game)s”.") % {"game": game.title}
