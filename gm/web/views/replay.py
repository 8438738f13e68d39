"""The replay of a game that is over, for its members and by its public link."""

from collections.abc import Callable, Sequence

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.contract.rules import Json
from gm.games import sharing
from gm.games.derived import derived
from gm.games.permissions import may_share, reader, replayed_game, require
from gm.games.replay import Chapter, Chaptered, Replay, ReplayPages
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
    story = kind_of(replay.game).pages.replay(replay)
    if number is not None:
        template, own = "turn", _turn(request, replay, story, number)
    elif not page:
        template, own = "overview", _overview(request, replay, story)
    elif page in story.pages:
        told = _told(request, replay, (), (page,), lambda: story.page(page))
        template, own = "page", {"title": story.pages[page]} | told
    else:
        raise Http404
    context = {
        "game": replay.game,
        "replay": replay,
        "public": bool(replay.token),
        "here": page or template,
        "pages": story.pages,
    }
    return render(request, f"replay/{template}.html", context | own)


def _told(
    request: HttpRequest,
    replay: Replay,
    key: tuple[object, ...],
    parts: Sequence[str],
    context: Callable[[], Json],
) -> Json:
    """The game's own parts of a page as HTML, under `told`, with the page's `verdict` and `styles`.

    They are rendered without the request, so that nothing of one reader's can be kept for another.
    """
    game, zone = replay.game, getattr(request.user, "time_zone", "")

    def tell() -> Json:
        own = {
            "game": game,
            "replay": replay,
            "public": bool(replay.token),
            "user": {"time_zone": zone},
        } | context()
        html = [render_to_string(kind_of(game).template(f"replay/{part}"), own) for part in parts]
        return {"told": html, "verdict": own.get("verdict"), "styles": own.get("styles", ())}

    # Who has a seat, and whatever a GM adds to an ended game, changes with an entry in its log.
    logged = game.acts.values_list("pk", flat=True).last()
    return derived(game, ("replay", parts, key, replay.token, zone, logged), tell)


def _overview(request: HttpRequest, replay: Replay, story: ReplayPages) -> Json:
    game = replay.game
    context: Json = {
        "winners": [seat.title for seat in game.seats.filter(won=True)],
        "ending": Turn.current(game).ending(),
    }
    context |= _told(request, replay, (), ("ending", "overview"), lambda: context | story.page("overview"))
    if replay.token:
        return context
    return context | {
        "may_share": may_share(game, reader(request)),
        "share": Share.objects.filter(game=game).first(),
        "only_this_machine": link_tokens.links_stay_on_this_machine(),
    }


def _turn(request: HttpRequest, replay: Replay, story: ReplayPages, number: int) -> Json:
    if number > replay.last:
        raise Http404
    game, seats = replay.game, list(replay.game.seats.all())
    turn, eyes = game.turns.get(number=number), _point_of_view(request, seats)
    draft, seat = (
        turn.drafts.only("turn", "void", "standings").latest("number"),
        eyes.number if eyes else None,
    )
    said = game.messages.filter(thread=PUBLIC, turn=number).select_related("seat").order_by("number")
    context: Json = {
        "number": number,
        "eyes": eyes,
        "viewpoints": [(each, replay.address(number, each.number)) for each in seats],
        **_ways_on(replay, story, number, seat),
        "news": turn.prose.get("all", ""),
        "said": Paginator(said, MESSAGES_A_PAGE).get_page(request.GET.get("said")),
        "said_asked": "said" in request.GET,
    }
    key = (number, seat, context["said"].number, context["said"].paginator.count, context["said_asked"])
    if seat is None:
        ruled = {"draft": draft, "rulings": review.rulings(turn, draft)}
        return context | _told(
            request, replay, key, ("truth",), lambda: context | ruled | story.truth(number)
        )
    if all(each["seat"] != seat for each in draft.standings):
        return context | {"unborn": True}
    return context | _told(request, replay, key, ("belief",), lambda: context | story.belief(number, seat))


def _ways_on(replay: Replay, story: ReplayPages, number: int, seat: int | None) -> Json:
    numbered = Chapter("", {each: str(each) if each else _("Set-up") for each in range(replay.last + 1)})
    chapters = (
        derived(replay.game, ("chapters",), story.chapters) if isinstance(story, Chaptered) else [numbered]
    )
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
