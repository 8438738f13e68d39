"""What the GM's buttons share."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from gm.contract.rules import Refused
from gm.games.modes import AT_DESK, Mode
from gm.games.permissions import refereed_game
from gm.models import Game
from gm.registry import kind_of
from gm.turns.locking import Conflict


def button(
    view: Callable[..., HttpResponse], modes: Collection[Mode] = AT_DESK
) -> Callable[..., HttpResponse]:
    """A view for POST alone. A GET leads to the game: it comes from a GM who had to sign in on the way."""

    @wraps(view)
    def pressed(request: HttpRequest, slug: str, **parts: int | str) -> HttpResponse:
        if request.method == "POST":
            return view(request, slug, **parts)
        return redirect(refereed_game(request, slug, modes))

    return pressed


@contextmanager
def showing_refusals(request: HttpRequest, game: Game) -> Iterator[None]:
    """Turn a service's refusal into a message on the next page."""
    try:
        yield
    except Conflict as conflict:
        messages.error(request, str(conflict))
    except Refused as refused:
        for problem in refused.problems:
            messages.error(request, kind_of(game).wording.problem(problem))
