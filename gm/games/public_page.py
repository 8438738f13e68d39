"""What anybody may know of a game: on its public page, and on an invitation to it."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.shortcuts import get_object_or_404
from django.urls import reverse

from gm.contract.limits import MAX_PREMISE
from gm.games import log
from gm.games.modes import BY_POST
from gm.games.quotas import check_length
from gm.models import Game, Seat, User
from gm.turns.locking import locked


@dataclass(frozen=True)
class Seats:
    every: list[Seat]
    #: Those that nobody plays.
    free: list[Seat]

    @property
    def total(self) -> int:
        return sum(not seat.npc for seat in self.every)

    @property
    def titled(self) -> list[Seat]:
        """None before the start."""
        return [seat for seat in self.every if seat.title]


def change(game: Game, by: User, **fields: Any) -> None:
    """Any of the game's `premise`, `public` and `recruiting`."""
    check_length(fields.get("premise", ""), MAX_PREMISE)
    with locked(game.pk) as game:
        if (public := fields.get("public", game.public)) != game.public:
            # The players are told, since what they say in the game's news now reaches others.
            log.announce(game, by, "page_opened" if public else "page_withdrawn")
        Game.objects.filter(pk=game.pk).update(**fields)


def find(slug: str) -> Game:
    """A game that is played by post. It is for the caller to ask whether its page is public."""
    return get_object_or_404(
        Game.objects.select_related("gm"), slug=slug, mode_key=BY_POST.key, gm__isnull=False
    )


def link(game: Game) -> str:
    return settings.BASE_URL + reverse("public-page", args=[game.slug])


def takes_applications(game: Game) -> bool:
    return game.public and game.recruiting and not game.over


def _is_free(seat: Seat) -> bool:
    return not (seat.user_id or seat.nickname or seat.played_by_bot or seat.out)


def seats(game: Game) -> Seats:
    every = list(game.seats.all())
    return Seats(every, [] if game.over else list(filter(_is_free, every)))
