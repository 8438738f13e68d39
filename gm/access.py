"""Who may see what. Anybody else is told that there is no such page, so that he learns nothing."""

from django.db.models import Q
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from gm.models import Game, Seat, User


def reader(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Http404
    return request.user


def refereed_game(request: HttpRequest, slug: str) -> Game:
    return get_object_or_404(Game.objects.run_by(reader(request)), slug=slug)


def opened_game(request: HttpRequest, slug: str) -> Game:
    """A game whose secrets the reader may see: as its GM, or as its player once it is finalised."""
    user = reader(request)
    opened = Q(gm=user) | Q(co_gms=user) | Q(status=Game.Status.FINALISED, seats__user=user)
    return get_object_or_404(Game.objects.filter(opened).distinct(), slug=slug)


def own_seat(request: HttpRequest, slug: str) -> Seat:
    return get_object_or_404(Seat.objects.select_related("game"), game__slug=slug, user=reader(request))


def played_seat(request: HttpRequest, slug: str, number: int, kind: str | None = None) -> Seat:
    """The reader's own seat, or an NPC seat in a game that he runs."""
    user = reader(request)
    seats = Seat.objects.filter(
        Q(user=user) | Q(npc=True, game__in=Game.objects.run_by(user))
    ).select_related("game")
    seat = get_object_or_404(seats, game__slug=slug, number=number)
    if kind not in (None, seat.game.kind_key):
        raise Http404
    return seat
