"""Solo practice: one player, bots in the other seats, and no GM."""

from dataclasses import asdict

from django.db import transaction
from django.utils.translation import gettext as _

from gm.contract.bot import bot_dice
from gm.contract.rules import SET_UP
from gm.games import bot_seats, hidden_games
from gm.games.modes import SOLO
from gm.games.quotas import check_practice
from gm.models import Game, Seat, Turn, User
from gm.models.games import LESSON
from gm.registry import Kind
from gm.turns import closing, resolving
from gm.turns.locking import locked
from gm.turns.submitting import Sending, submit


@transaction.atomic
def start(
    player: User,
    kind: Kind,
    side: str,
    language: str,
    form_key: str,
    salt: str,
    level: str = "",
    seats: int | None = None,
) -> Seat:
    """With no side, the player sets up for himself. The lesson has a side and seats of its own.

    The same form sent again gives the game that it made.
    """
    offered = kind.tools.practice
    assert offered, "This game has no solo practice."
    User.objects.select_for_update().get(pk=player.pk)
    if made := player.seats.filter(game__mode_key=SOLO.key, game__form_key=form_key).first():
        return made
    check_practice(player)
    lesson = offered.lesson if level == LESSON else None
    game = Game.objects.create(
        kind_key=kind.key,
        mode_key=SOLO.key,
        level=level or [*offered.levels][-1],
        title=str(lesson.name) if lesson else _("Solo practice"),
        language=language,
        settings=(lesson or offered).settings(),
        auto_publish=True,
        form_key=form_key,
    )
    game.turns.create(number=0, phase_data=asdict(SET_UP))
    own = game.seats.create(number=1, user=player)
    size = lesson.seats if lesson else seats or offered.sizes[0]
    Seat.objects.bulk_create(Seat(game=game, number=n, bot=True) for n in range(2, size + 1))
    if lesson or side:
        view, dice = kind.rules.view(kind.storage.load(game), own.number), bot_dice(game.secret, 0)
        content = lesson.set_up(view, dice) if lesson else offered.set_up(side, view, dice)
        submit(own, player, Sending(0, 0, content, ready=True, salt=salt))
    return own


def resolve_now(game: Game) -> None:
    """Resolve a closed turn without the queue, since its player is waiting at the screen."""
    resolving.advance(Turn.current(game).pk)


def skip_to_the_end(seat: Seat) -> None:
    with locked(seat.game_id) as game:
        if game.status == Game.Status.RUNNING:
            bot_seats.seat_bot(game, seat)


def retry(game: Game) -> None:
    with locked(game.pk) as game:
        if (turn := Turn.current(game)).stuck:
            closing.close(turn)


def delete(player: User, slug: str) -> bool:
    """Delete the player's practice game, and say whether he had one."""
    game = Game.objects.filter(slug=slug, mode_key=SOLO.key, seats__user=player).first()
    if game:
        hidden_games.delete(game)
    return game is not None
