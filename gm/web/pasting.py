"""A message between being pasted and being saved. It is in the session, so that Back and reload keep it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from gm.contract.rules import Json
from gm.games.permissions import viewing
from gm.models import Seat, Turn


@dataclass(frozen=True)
class Pasted:
    turn: int
    #: As it came, for the receipt.
    message: str
    #: As it has been mended since.
    text: str
    #: The request to the GM; None while it is the one that is saved.
    request: str | None = None
    #: The earlier orders that are not to stay, by keys of the game's own; None until he has been asked.
    unticked: list[str] | None = None

    def ends_with(self, text: str) -> bool:
        """In whole lines: "rob" after "do not rob" is not a message sent twice."""
        return f"\n{self.message}".endswith(f"\n{text}")


@dataclass(frozen=True)
class Understood:
    """What a game makes of a message in a chat. It is built from what the seat knows alone."""

    #: For its sender. It is turned into plain text.
    html: str
    #: What saving it would send. None while it cannot be saved.
    content: Json | None
    #: As it is to be kept with the receipt.
    pasted: Pasted
    #: Ways to mend it: each as a label, and the message as it would then be.
    choices: Sequence[tuple[str, Pasted]] = ()


def _key(seat: Seat) -> str:
    return f"pasted {seat.game.slug} {seat.number}"


def pasted_for(request: HttpRequest, seat: Seat) -> Pasted | None:
    kept = request.session.get(_key(seat))
    return Pasted(**kept) if kept else None


def keep(request: HttpRequest, seat: Seat, pasted: Pasted) -> HttpResponse:
    """Leads to the page on which it is checked."""
    request.session[_key(seat)] = asdict(pasted)
    return redirect(f"{seat.game.kind_key}:message", seat.game.slug, seat.number)


def add(request: HttpRequest, seat: Seat, text: str) -> HttpResponse:
    """A second message goes after one of the same turn that is not saved yet, and does not replace it."""
    turn, first = seat.game.turns_published, pasted_for(request, seat)
    if not first or first.turn != turn:
        return keep(request, seat, Pasted(turn, text, text))
    more = "" if first.ends_with(text) else f"\n\n{text}"
    return keep(request, seat, replace(first, message=first.message + more, text=first.text + more))


def forget(request: HttpRequest, seat: Seat) -> None:
    request.session.pop(_key(seat), None)


def unsaved(request: HttpRequest, turn: Turn) -> list[Seat]:
    """The seats whose messages this reader has pasted for the turn and not saved."""
    if not any(key.startswith(f"pasted {turn.game.slug} ") for key, _kept in request.session.items()):
        return []
    seats = turn.game.seats.all()
    return [seat for seat in seats if (pasted := pasted_for(request, seat)) and pasted.turn == turn.number]


def after_saving(request: HttpRequest, seat: Seat, own_page: str) -> HttpResponse:
    """A GM goes on with his round, or to the review if that was the last message."""
    forget(request, seat)
    if not viewing(request, seat):
        return redirect(own_page)
    turn = Turn.current(seat.game)
    if turn.status == Turn.Status.OPEN:
        return redirect("round", seat.game.slug)
    return redirect("turn", seat.game.slug, turn.number)
