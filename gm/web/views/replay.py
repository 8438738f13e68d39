"""The replay of a game that is over, for its members and by its public link."""

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.contract.rules import Json
from gm.games import sharing
from gm.games.permissions import may_share, reader, replayed_game, require
from gm.games.replay import Chapter, Chaptered, Replay, Telling
from gm.games.talk import PUBLIC
from gm.models import Seat, Share, Turn
from gm.registry import kind_of
from gm.turns import review
from gm.web.views.talk import MESSAGES_A_PAGE


def for_members(request: HttpRequest, slug: str, number: int | None = None, page: str = "") -> HttpResponse:
    return _show(request, Replay(replayed_game(request, slug)), number, page)


@login_not_required
def for_anybody(request: HttpRequest, token: str, number: int | None = None, page: str = "") -> HttpResponse:
    if game := sharing.shared_game(token):
        response = _show(request, Replay(game, token), number, page)
    else:
        response = render(request, "replay/withdrawn.html", {"public": True}, status=404)
    # The token is in the address. With "no-referrer", Django would refuse the language form.
    response["Referrer-Policy"] = "strict-origin"
    return response


def share(request: HttpRequest, slug: str) -> HttpResponse:
    game = replayed_game(request, slug)
    require(may_share(game, reader(request)))
    if request.method == "POST":
        match request.POST.get("action"):
            case "share":
                sharing.share(game, reader(request))
            case "withdraw":
                sharing.withdraw(game, reader(request))
            case _:
                raise BadRequest
    return redirect(reverse("replay", args=[slug], fragment="share"))


def _show(request: HttpRequest, replay: Replay, number: int | None, page: str) -> HttpResponse:
    telling = kind_of(replay.game).pages.replay(replay)
    if number is not None:
        template, own = "turn", _turn(request, replay, telling, number)
    elif not page:
        template, own = "overview", _overview(request, replay) | telling.page("overview")
    elif page in telling.pages:
        template, own = "page", {"title": telling.pages[page], "part": f"replay/{page}"} | telling.page(page)
    else:
        raise Http404
    context = {
        "game": replay.game,
        "replay": replay,
        "public": bool(replay.token),
        "here": page or template,
        "pages": telling.pages,
    }
    return render(request, f"replay/{template}.html", context | own)


def _overview(request: HttpRequest, replay: Replay) -> Json:
    game = replay.game
    context: Json = {
        "winners": [seat.title for seat in game.seats.filter(won=True)],
        "ending": Turn.current(game).ending(),
    }
    if replay.token:
        return context
    return context | {
        "may_share": may_share(game, reader(request)),
        "share": Share.objects.filter(game=game).first(),
        "only_this_machine": link_tokens.links_stay_on_this_machine(),
    }


def _turn(request: HttpRequest, replay: Replay, telling: Telling, number: int) -> Json:
    if number > replay.last:
        raise Http404
    game, seats = replay.game, list(replay.game.seats.all())
    turn, eyes = game.turns.get(number=number), _point_of_view(request, seats)
    draft, seat = turn.drafts.latest("number"), eyes.number if eyes else None
    said = game.messages.filter(thread=PUBLIC, turn=number).select_related("seat").order_by("number")
    context: Json = {
        "number": number,
        "eyes": eyes,
        "viewpoints": [(each, replay.address(number, each.number)) for each in seats],
        **_ways_on(replay, telling, number, seat),
        "news": turn.prose.get("all", ""),
        "said": Paginator(said, MESSAGES_A_PAGE).get_page(request.GET.get("said")),
    }
    if seat is None:
        return context | {"draft": draft, "rulings": review.rulings(turn, draft)} | telling.truth(number)
    if all(each["seat"] != seat for each in draft.standings):
        return context | {"unborn": True}
    return context | telling.belief(number, seat)


def _ways_on(replay: Replay, telling: Telling, number: int, seat: int | None) -> Json:
    numbered = Chapter("", {each: str(each) if each else _("Set-up") for each in range(replay.last + 1)})
    chapters = telling.chapters() if isinstance(telling, Chaptered) else [numbered]
    stops = [each for chapter in chapters for each in chapter.turns]
    earlier, later = [each for each in stops if each < number], [each for each in stops if each > number]
    return {
        "numbered": chapters == [numbered],
        "chapters": [
            (
                chapter.title,
                [(each, label, replay.address(each, seat)) for each, label in chapter.turns.items()],
            )
            for chapter in chapters
        ],
        "earlier": replay.address(earlier[-1], seat) if earlier else "",
        "later": replay.address(later[0], seat) if later else "",
    }


def _point_of_view(request: HttpRequest, seats: list[Seat]) -> Seat | None:
    if "seat" not in request.GET:
        return None
    for seat in seats:
        if str(seat.number) == request.GET["seat"]:
            return seat
    raise Http404
