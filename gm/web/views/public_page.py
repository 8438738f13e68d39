"""A game's page for anybody. It is the same whoever reads it, but for a GM's preview."""

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from gm.contract.rules import Json
from gm.games import public_page
from gm.games.derived import derived
from gm.games.permissions import require
from gm.models import Draft, Game, User
from gm.registry import kind_of
from gm.wording.public_page import word_pace, word_preview, word_seats

TURNS_A_PAGE = 6


def introduction(game: Game) -> Json:
    """What the parts in `templates/visitor/game/` are rendered with."""
    seats = public_page.seats(game)
    words = {
        "pace": word_pace(game),
        "free_seats": word_seats(game, seats),
        "preview": word_preview(game, seats),
    }
    return {"game": game, "seats": seats, "outside": True, **words}


@login_not_required
def page(request: HttpRequest, slug: str) -> HttpResponse:
    game = _readable(request, slug)
    turns = Paginator(range(game.turns_published)[::-1], TURNS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "public": True,
        "link": public_page.link(game),
        "takes_applications": game.recruiting and not game.over,
        "page": turns,
        "news": [news(game, number) for number in turns],
    }
    return render(request, "visitor/game/page.html", introduction(game) | context)


@login_not_required
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    return rulebook(request, _readable(request, slug), reverse("public-page", args=[slug]))


def rulebook(request: HttpRequest, game: Game, way_back: str) -> HttpResponse:
    return render(request, "visitor/game/rules.html", {"game": game, "public": True, "way_back": way_back})


def news(game: Game, number: int) -> SafeString:
    def told() -> str:
        published = Draft.objects.published(game).filter(turn__number=number).select_related("turn")
        draft = published.defer("snapshot", "reports", "inputs").first()
        if draft is None:
            # It has been taken back since the game was read.
            return ""
        context = {"game": game, "turn": draft.turn}
        events = render_to_string(kind_of(game).template("gm/news"), context | {"draft": draft})
        return render_to_string("visitor/game/news.html", context | {"events": events})

    return SafeString(derived(game, ("public news", number), told))


def _readable(request: HttpRequest, slug: str) -> Game:
    game = public_page.find(slug)
    require(game.public or (isinstance(request.user, User) and game.is_run_by(request.user)))
    return game
