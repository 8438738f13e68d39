"""Who may see what. Anybody else is told that there is no such page, so that he learns nothing."""

from collections.abc import Callable, Collection
from functools import wraps

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from gm.games.modes import AT_DESK, LIVE, MODES, SOLO, WITH_PAGES, Mode
from gm.models import Game, Seat, User

_ENTERING = "entering"
#: A key of `request.META` that no header can set.
_KIND = "gm.kind"
ANY_MODE = tuple(MODES.values())


def require(allowed: bool) -> None:
    if not allowed:
        raise Http404


def reader(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Http404
    return request.user


def for_kind(key: str, view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """A game's own view, which finds no game of another kind. Several kinds may share one."""

    @wraps(view)
    def addressed(request: HttpRequest, **parts: object) -> HttpResponseBase:
        request.META[_KIND] = key
        return view(request, **parts)

    return addressed


def addressed_kind(request: HttpRequest) -> str:
    """The key of the game whose own page this is. Empty for the host's pages and in the API."""
    return str(request.META.get(_KIND, ""))


def _fitting(request: HttpRequest, game: Game, modes: Collection[Mode]) -> Game:
    require(addressed_kind(request) in ("", game.kind_key) and game.mode in modes)
    return game


def refereed_game(request: HttpRequest, slug: str, modes: Collection[Mode] = AT_DESK) -> Game:
    """A game that the reader runs, in one of those modes."""
    return _fitting(request, get_object_or_404(Game.objects.run_by(reader(request)), slug=slug), modes)


def live_game(request: HttpRequest, slug: str) -> Game:
    return refereed_game(request, slug, [LIVE])


def opened_game(request: HttpRequest, slug: str, modes: Collection[Mode] = WITH_PAGES) -> Game:
    """A game whose secrets the reader may see: as its GM, or as its player once it is finalised."""
    user = reader(request)
    opened = (
        Q(gm=user) | Q(co_gms=user) | Q(status=Game.Status.FINALISED, seats__user=user, seats__shelved=False)
    )
    return _fitting(
        request, get_object_or_404(Game.objects.for_tabs().filter(opened).distinct(), slug=slug), modes
    )


def replayed_game(request: HttpRequest, slug: str) -> Game:
    """An opened game that is over."""
    game = opened_game(request, slug, ANY_MODE)
    require(game.over)
    return game


def may_share(game: Game, user: User) -> bool:
    """A finalised game's GMs may, and in a game that has none, its player."""
    decides = game.is_run_by(user) if game.mode.has_gm else game.seats.filter(user=user).exists()
    return decides and game.status == Game.Status.FINALISED


def own_seat(request: HttpRequest, slug: str, number: int | None = None) -> Seat:
    """The reader's seat in that game; with `number`, only if it is that one."""
    seat = get_object_or_404(Seat.objects.select_related("game"), game__slug=slug, user=reader(request))
    require(number in (None, seat.number))
    return seat


def solo_seat(request: HttpRequest, slug: str) -> Seat:
    seat = own_seat(request, slug)
    _fitting(request, seat.game, [SOLO])
    return seat


def member(request: HttpRequest, slug: str, modes: Collection[Mode] = ANY_MODE) -> tuple[Game, Seat | None]:
    """A game that the reader runs, or one that he plays and his seat in it."""
    if game := Game.objects.run_by(reader(request)).filter(slug=slug).first():
        return _fitting(request, game, modes), None
    seat = own_seat(request, slug)
    return _fitting(request, seat.game, modes), seat


def finalised_game(request: HttpRequest, slug: str) -> tuple[Game, Seat | None]:
    """A member's game, once it is finalised. Even a GM is not shown the dice's secret earlier."""
    game, seat = member(request, slug)
    require(game.status == Game.Status.FINALISED)
    return game, seat


def readable_seat(request: HttpRequest, slug: str, number: int) -> Seat:
    """The reader's own seat, or any in a game that he runs."""
    user = reader(request)
    seat = get_object_or_404(Seat.objects.select_related("game"), game__slug=slug, number=number)
    require(seat.user_id == user.pk or seat.game.is_run_by(user))
    _fitting(request, seat.game, WITH_PAGES)
    return seat


def played_seat(request: HttpRequest, slug: str, number: int) -> Seat:
    """A readable seat, for a page. A GM can post to a player's only while he is entering its orders."""
    seat = readable_seat(request, slug, number)
    # Entering counts for any turn, so that a late order is refused with its text kept.
    entered = seat.through_gm or request.session.get(_ENTERING, [None])[0] == seat.pk
    require(request.method != "POST" or entered or not viewing(request, seat))
    return seat


def viewing(request: HttpRequest, seat: Seat) -> bool:
    """Whether it is a GM who is on a player's pages."""
    return not seat.npc and seat.user_id != request.user.pk


def may_speak(request: HttpRequest, seat: Seat) -> bool:
    """A GM may enter any player's orders, but speaks only for one who has no other voice."""
    return seat.through_gm or not viewing(request, seat)


def entering(request: HttpRequest, seat: Seat) -> bool:
    """Whether that GM enters this turn's orders for the player: he has said so, or always does."""
    return seat.through_gm or request.session.get(_ENTERING) == [seat.pk, seat.game.turns_published]


def set_entering(request: HttpRequest, seat: Seat | None) -> None:
    request.session[_ENTERING] = [seat.pk, seat.game.turns_published] if seat else [None]


def seat_context(request: HttpRequest, seat: Seat) -> dict[str, object]:
    """What every page of a seat is rendered with."""
    roles = {"viewing": viewing(request, seat), "entering": entering(request, seat)}
    return {"game": seat.game, "seat": seat, **roles}
