"""What the bot sends unasked: each new turn sheet, a group's news, and announcements."""

import logging
from collections.abc import Callable, Iterable
from typing import TypeVar

from django.core.cache import cache
from django.db import InterfaceError, OperationalError
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import translation

from gm.models import Act, ChatGroup, ChatSeat, Game, Seat, Turn
from gm.telegram import ties
from gm.telegram.outbox import confide, say
from gm.turns.locking import locked
from gm.web.forum import messages
from gm.web.forum.sheets import sheet_parts

logger = logging.getLogger(__name__)

#: How long a chat is passed over after its sheet or news has failed.
BROKEN_SECONDS = 60

Status = Turn.Status
Tie = TypeVar("Tie", ChatSeat, ChatGroup)


def request_for(seat: Seat) -> HttpRequest:
    """A seat's pages are built for a request. One who has no account gets what his GM would copy for him."""
    request = HttpRequest()
    request.user = seat.user or seat.game.referee
    request.session = {}  # type: ignore[assignment]  # It is only read.
    return request


def as_text(html: str) -> list[str]:
    return messages(html, "text")


def queue_due() -> None:
    ties.add_accounts_seats()
    players = ChatSeat.objects.held().filter(chat__agreed=True)
    groups = ChatGroup.objects.select_related("chat", "game")
    # An account hears of announcements by its notices.
    _each(players.filter(_unheard("seat__game"), account=None), lambda tie: _announce(tie, tie.seat.game))
    _each(groups.filter(_unheard("game")), lambda group: _announce(group, group.game))
    changed = Q(told_of=None) | ~Q(told_of=F("moment"))
    _each(players.annotate(moment=_sheets_moment()).filter(changed, moment__isnull=False), _new_sheet)
    newer = Q(told_of=None) | Q(told_of__lt=F("moment"))
    _each(groups.annotate(moment=_last_published()).filter(newer, moment__isnull=False), _news)


def _each(found: Iterable[Tie], act: Callable[[Tie], None]) -> None:
    """One broken game must not hold up the others."""
    for tie in found:
        broken = f"telegram:{type(tie).__name__}:{tie.pk}"
        if cache.get(broken):
            continue
        try:
            with translation.override(tie.chat.language):
                act(tie)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("The bot could not write a sheet or news.")
            cache.set(broken, True, BROKEN_SECONDS)


def _unheard(game: str) -> Exists:
    return Exists(
        Act.objects.filter(game=OuterRef(game), public=True, created_at__gt=OuterRef("announced_at"))
    )


def _sheets_moment() -> Subquery:
    """Null while a turn waits for its review, when the last sheets are old and the next are not written."""
    last = Q(status=Status.PUBLISHED, game__status__in=[Game.Status.ENDED, Game.Status.FINALISED])
    turns = Turn.objects.filter(Q(status=Status.OPEN) | last, game=OuterRef("seat__game"))
    return Subquery(turns.order_by("-number").values(at=Coalesce("published_at", "opened_at"))[:1])


def _last_published() -> Subquery:
    turns = Turn.objects.filter(game=OuterRef("game"), status=Status.PUBLISHED)
    return Subquery(turns.order_by("-number").values("published_at")[:1])


def _new_sheet(tie: ChatSeat) -> None:
    """One who is out gets the sheet that tells him so, and then only the last."""
    seat, turn = tie.seat, Turn.current(tie.seat.game)
    if tie.told_out and seat.out and not (seat.game.over or turn.is_for(seat)):
        ChatSeat.objects.filter(pk=tie.pk).update(told_of=turn.opened_at)
    else:
        send_sheet(tie, unless_sent=True)


def send_sheet(tie: ChatSeat, unless_sent: bool = False) -> None:
    """It is written before the lock is taken. If the game moves on meanwhile, the next round sends it."""
    seat, turn = tie.seat, Turn.current(tie.seat.game)
    moment = turn.published_at or turn.opened_at
    parts = sheet_parts(request_for(seat), seat, "text")
    with locked(seat.game_id) as game:
        still = ChatSeat.objects.held().filter(pk=tie.pk, chat__agreed=True).first()
        if not still or game.edition != seat.game.edition or (unless_sent and still.told_of == moment):
            return
        ChatSeat.objects.filter(pk=tie.pk).update(told_of=moment, told_out=seat.out)
        is_new = turn.status in (Status.OPEN, Status.PUBLISHED)
        confide(tie, parts, edition=game.edition if is_new and seat.through_gm else "")


def _news(group: ChatGroup) -> None:
    """Each turn since the last that it has heard of. A new group starts with the latest."""
    with locked(group.game_id) as game:
        published = game.turns.filter(status=Status.PUBLISHED)
        turns = published.filter(published_at__gt=group.told_of) if group.told_of else published.reverse()[:1]
        for turn in turns:
            context = {"game": game, "turn": turn, "draft": turn.draft(), "user": game.referee}
            if ChatGroup.objects.filter(pk=group.pk).update(told_of=turn.published_at):
                for part in as_text(render_to_string("parts/public_news.html", context)):
                    say(group.chat, part)


def _announce(tie: Tie, game: Game) -> None:
    with locked(game.pk) as game:
        acts = list(game.acts.filter(public=True, created_at__gt=tie.announced_at).order_by("created_at"))
        if acts and type(tie).objects.filter(pk=tie.pk).update(announced_at=acts[-1].created_at):
            context = {"game": game, "acts": acts, "turn": Turn.current(game), "user": game.referee}
            say(tie.chat, *as_text(render_to_string("telegram/announcements.html", context)))


def title_of(seat: Seat) -> str:
    return f"{seat.game.title} · {seat.title or seat.player}"
