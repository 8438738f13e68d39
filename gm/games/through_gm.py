"""Seats that are played through the GM: their players have no account, and write to him."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from gm.contract.limits import MAX_NAME
from gm.contract.matching import look_alike, tidy, visible
from gm.games import bot_seats, log, seating
from gm.games.quotas import check_length
from gm.models import Game, Seat, Turn, User
from gm.registry import kind_of
from gm.telegram import ties
from gm.turns.locking import BadArgument, Conflict, locked
from gm.turns.submitting import Sending, submit


def seat_through_gm(seat: Seat, by: User, nickname: str) -> None:
    """Give a free seat, or a bot's, to a player of that name; or correct the name of one who has it."""
    with locked(seat.game_id) as game:
        free = game.seats.filter(pk=seat.pk, user=None, npc=False).first()
        if free is None or game.over:
            raise Conflict("not_free", _("That seat is no longer free."))
        nickname, renamed = tidy(nickname), free.through_gm
        if nickname == free.nickname != "":
            return
        check_nickname(game, free, nickname)
        if renamed and not look_alike(nickname, [free.nickname]):
            # It may be another person's, and the seat's secrets must not go on to the chat of the last.
            ties.release(free)
        free.nickname = nickname
        free.save(update_fields=["nickname"])
        if not (renamed or game.mode.sandbox):
            # The old link may have been sent to somebody else, who could take the seat from him.
            seating.invite(free)
        if free.bot:
            bot_seats.unseat_bot(game, free)
        if game.in_lobby:
            set_up_by_name(game, free, by)
        if game.in_lobby or renamed:
            log.record(game, by, "through_gm", **log.naming(free))
        else:
            seating.welcome(game, free)


def seat_all_through_gm(game: Game, by: User, nicknames: Iterable[str]) -> None:
    """Fill the free seats, and add more as needed; all or none. One who has a seat keeps it."""
    with locked(game.pk) as game:
        names = list(filter(None, map(tidy, nicknames)))
        if not names:
            raise _blank()
        seated = set(game.seats.values_list("nickname", flat=True))
        for name in (each for each in names if each not in seated):
            free = game.seats.filter(user=None, nickname="", bot=False, npc=False)
            if not free.exists():
                seating.add_seat(game, seating.next_number(game), by)
            seat_through_gm(free[0], by, name)


def _blank() -> BadArgument:
    return BadArgument("blank", "player", _("Type the player's nickname."))


def check_nickname(game: Game, seat: Seat, nickname: str) -> None:
    check_length(nickname, MAX_NAME)
    if not visible(nickname):
        raise _blank()
    others = [each.player for each in game.seats.exclude(pk=seat.pk).select_related("user") if each.player]
    if taken := look_alike(nickname, [*others, *(user.username for user in game.referees())]):
        raise BadArgument("name_taken", "player", _("%(name)s is in this game already.") % {"name": taken})


def set_up_by_name(game: Game, seat: Seat, by: User) -> None:
    if set_up := kind_of(game).customs.set_up_by_name:
        saved = Turn.current(game).submission_of(seat)
        submit(seat, by, Sending(0, saved.revision if saved else 0, set_up(seat.nickname), ready=True))
