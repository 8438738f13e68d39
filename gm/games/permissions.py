"""Who may see what. Anybody else is told that there is no such page, so that he learns nothing."""

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from gm.models import Game, Seat, User
from gm.prepared import Prepared

_ENTERING = "entering"
#: The only pages of a live game, by the first word of their routes' names. The rest are for play by post.
_LIVE = (
    "game",
    "table",
    "protocol",
    "rulebook",
    "log",
    "finalise",
    "export",
    "record",
    "dice",
    "replay",
    "share",
)


def reader(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Http404
    return request.user


def addressed_kind(request: HttpRequest) -> str:
    """The key of the game whose page this is, since several may share a view. Empty for the host's."""
    namespace = request.resolver_match.namespace if request.resolver_match else ""
    return namespace.removesuffix("-gm").removesuffix("-site")


def _with_this_page(request: HttpRequest, game: Game) -> Game:
    """Not under another game's address, and at a live table only if it has such a page."""
    route = request.resolver_match.url_name if request.resolver_match else None
    foreign = addressed_kind(request) not in ("", game.kind_key)
    if foreign or (game.live and (route or "").partition("-")[0] not in _LIVE):
        raise Http404
    return game


def refereed_game(request: HttpRequest, slug: str) -> Game:
    return _with_this_page(request, get_object_or_404(Game.objects.run_by(reader(request)), slug=slug))


def live_game(request: HttpRequest, slug: str) -> Game:
    """One that the reader runs at a table."""
    game = refereed_game(request, slug)
    if not game.live:
        raise Http404
    return game


def opened_game(request: HttpRequest, slug: str) -> Game:
    """A game whose secrets the reader may see: as its GM, or as its player once it is finalised."""
    user = reader(request)
    opened = Q(gm=user) | Q(co_gms=user) | Q(status=Game.Status.FINALISED, seats__user=user)
    return _with_this_page(request, get_object_or_404(Game.objects.filter(opened).distinct(), slug=slug))


def replayed_game(request: HttpRequest, slug: str) -> Game:
    """An opened game that is over."""
    game = opened_game(request, slug)
    if not game.over:
        raise Http404
    return game


def may_share(game: Game, user: User) -> bool:
    """Its GMs may, once it is finalised; and in solo practice, which has none, its player."""
    decides = game.seats.filter(user=user).exists() if game.solo else game.is_run_by(user)
    return decides and game.status == Game.Status.FINALISED


def own_seat(request: HttpRequest, slug: str, number: int | None = None) -> Seat:
    """With `number`, only if it is that one."""
    seat = get_object_or_404(Seat.objects.select_related("game"), game__slug=slug, user=reader(request))
    if number not in (None, seat.number):
        raise Http404
    return seat


def member(request: HttpRequest, slug: str) -> tuple[Game, Seat | None]:
    """A game that the reader runs, or one that he plays and his seat in it."""
    if game := Game.objects.run_by(reader(request)).filter(slug=slug).first():
        return game, None
    seat = own_seat(request, slug)
    return seat.game, seat


def member_game(request: HttpRequest, slug: str) -> tuple[Game, Seat | None]:
    """The same for a page."""
    game, seat = member(request, slug)
    return game if seat else _with_this_page(request, game), seat


def finalised_game(request: HttpRequest, slug: str) -> tuple[Game, Seat | None]:
    """Not earlier even for the GM, whose pages never show the secret of a game that may go on."""
    game, seat = member_game(request, slug)
    if game.status != Game.Status.FINALISED:
        raise Http404
    return game, seat


@Prepared
def _numbered(slug: str, number: int) -> QuerySet[Seat]:
    return Seat.objects.select_related("game").filter(game__slug=slug, number=number)


def played_seat(request: HttpRequest, slug: str, number: int) -> Seat:
    """The reader's own seat, or any in a game that he runs. A player's he can only look at, as a rule."""
    user = reader(request)
    seat = _numbered.first(slug, number)
    if not seat or seat.game.live or (seat.user_id != user.pk and not seat.game.is_run_by(user)):
        raise Http404
    _with_this_page(request, seat.game)
    # For any turn, so that a late order is refused with its text kept.
    may_post = not viewing(request, seat) or request.session.get(_ENTERING, [None])[0] == seat.pk
    if request.method == "POST" and not may_post:
        raise Http404
    return seat


def viewing(request: HttpRequest, seat: Seat) -> bool:
    """Whether it is a GM who is on a player's pages."""
    return not seat.npc and seat.user_id != request.user.pk


def entering(request: HttpRequest, seat: Seat) -> bool:
    """Whether that GM has said that he is entering this turn's orders for the player."""
    return bool(request.session.get(_ENTERING) == [seat.pk, seat.game.turns_published])


def set_entering(request: HttpRequest, seat: Seat | None) -> None:
    request.session[_ENTERING] = [seat.pk, seat.game.turns_published] if seat else [None]


def seat_context(request: HttpRequest, seat: Seat) -> dict[str, object]:
    """What every page of a seat is rendered with."""
    roles = {"viewing": viewing(request, seat), "entering": entering(request, seat)}
    return {"game": seat.game, "seat": seat, **roles}
