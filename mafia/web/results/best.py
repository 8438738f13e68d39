"""The best player of a sport game (S10). He is named after the last turn, so the game's log keeps him."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gm.games import log
from gm.models import Act, Game, User
from gm.turns.locking import Conflict, locked
from mafia import store
from mafia.rules.roles import SPORT
from mafia.rules.sport.points import may_be_best

NOT_ELIGIBLE = gettext_lazy(
    "The best player must be one of the seats, and neither the sheriff nor disqualified."
)


def named_in(games: Iterable[Game]) -> dict[int, int | None]:
    """The seat that was named last, by the game's id. It counts only if it is in `may_be_best`."""
    acts = Act.objects.filter(game__in=games, code__in=["best_player", "no_best_player"]).order_by("pk")
    rows = acts.values_list("game", "code", "data")
    return {game: data.get("seat") if code == "best_player" else None for game, code, data in rows}


def named(game: Game) -> int | None:
    """The best player. He stays named if the ending is taken back, unless the next one rules him out."""
    seat = named_in([game]).get(game.pk)
    return seat if seat and game.over and seat in may_be_best(store.load(game)) else None


def name(game: Game, seat: int | None, by: User) -> None:
    """Names the best player, or with None nobody. Naming the same seat again does nothing."""
    with locked(game.pk) as game:
        if not game.over or game.kind_key != SPORT:
            raise Conflict("not_over", _("The best player is named once a game of sport Mafia is over."))
        if seat is not None and seat not in may_be_best(store.load(game)):
            raise Conflict("not_eligible", str(NOT_ELIGIBLE))
        if seat == named_in([game]).get(game.pk):
            return
        if seat is None:
            log.announce(game, by, "no_best_player")
        else:
            log.announce(game, by, "best_player", **log.naming(game.seats.get(number=seat)))
