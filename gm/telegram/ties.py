"""Which chat plays which seat, and the links that make it so."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.games.modes import BY_POST
from gm.models import Channel, Chat, ChatAccount, ChatGroup, ChatLink, ChatSeat, ChatUpdate, Game, Seat, User
from gm.models.games import LINK_LIFE
from gm.telegram.outbox import say
from gm.turns.locking import Conflict, locked

#: The kind of `Channel` by which an account gets its notices there.
CHANNEL = "telegram"
#: Its owner follows it at once, and it opens all his games.
ACCOUNT_LINK_LIFE = timedelta(hours=1)


def has_bot() -> bool:
    return bool(settings.TELEGRAM_BOT_TOKEN)


def offered_in(game: Game) -> bool:
    return has_bot() and game.mode.remote


@transaction.atomic
def invite_account(user: User) -> None:
    User.objects.select_for_update().get(pk=user.pk)
    _invite(ACCOUNT_LINK_LIFE, user=user)


def invite_seat(seat: Seat) -> None:
    with locked(seat.game_id) as game:
        if not game.seats.filter(pk=seat.pk).exclude(nickname="").exists():
            raise Conflict("not_through_gm", _("That seat is not played through you."))
        if not ChatSeat.objects.filter(seat=seat).exists():
            _invite(LINK_LIFE, seat=seat)


def invite_group(game: Game) -> None:
    with locked(game.pk):
        if not ChatGroup.objects.filter(game=game).exists():
            _invite(LINK_LIFE, game=game)


def _invite(life: timedelta, **target: Any) -> None:
    """A link that still works is kept, so that a second tap does not kill one that has been sent."""
    link = ChatLink.objects.filter(**target).first()
    if not (link and link.address):
        fresh = {"expires_at": timezone.now() + life, "language": translation.get_language()}
        ChatLink.objects.update_or_create({**link_tokens.repeatable(), **fresh}, **target)


def release(seat: Seat) -> None:
    """The seat has changed hands, or its GM disconnects it. Call it under the game's lock."""
    ChatLink.objects.filter(seat=seat).delete()
    for tie in ChatSeat.objects.filter(seat=seat).select_related("chat"):
        tie.delete()
        with translation.override(tie.chat.language):
            say(tie.chat, _("“%(game)s” is no longer played from this chat.") % {"game": seat.game.title})


def disconnect_seat(seat: Seat) -> None:
    with locked(seat.game_id) as game:
        for held in game.seats.filter(pk=seat.pk, user=None):
            release(held)


def disconnect_group(game: Game) -> None:
    with locked(game.pk):
        ChatLink.objects.filter(game=game).delete()
        ChatGroup.objects.filter(game=game).delete()


def seats_of(chat: Chat) -> list[ChatSeat]:
    add_accounts_seats()
    ties = list(ChatSeat.objects.held().filter(chat=chat))
    for tie in ties:
        tie.chat = chat
    return ties


def add_accounts_seats() -> None:
    """An account's chat plays each of its seats, also one that it takes later."""
    seats = Seat.objects.filter(user__chat_accounts__isnull=False, in_chat=None, game__mode_key=BY_POST.key)
    going = (Game.Status.SET_UP, Game.Status.RUNNING)
    for seen in seats.filter(game__status__in=going):
        with locked(seen.game_id):
            for account in ChatAccount.objects.filter(user__seats=seen):
                ChatSeat.objects.get_or_create({"chat": account.chat, "account": account}, seat=seen)


@transaction.atomic
def silence(chat: Chat) -> None:
    """He has asked for no more secrets, or the bot may no longer write there."""
    chat.agreed, chat.held = False, []
    chat.save(update_fields=["agreed", "held"])
    chat.outbox.exclude(seat=None).delete()
    chat.games.all().delete()


@transaction.atomic
def follow(chat: Chat, number: int) -> None:
    """A group has become a supergroup."""
    if new := Chat.objects.filter(number=number).exclude(pk=chat.pk).first():
        chat.games.update(chat=new)
        chat.outbox.update(chat=new)
    else:
        Chat.objects.filter(pk=chat.pk).update(number=number)


@transaction.atomic
def forget_all() -> None:
    """For a new bot or a new address of the API: whoever chose that could pose as any chat."""
    for model in (ChatLink, Chat, ChatUpdate):
        model.objects.all().delete()
    Channel.objects.filter(kind=CHANNEL).delete()
