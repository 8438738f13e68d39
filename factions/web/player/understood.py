"""A message as it was read, for a chat: in words, and with buttons where the page has fields."""

from collections.abc import Iterator
from dataclasses import replace

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from factions import store
from factions.text.founding import read_founding
from factions.web.player.checked import Checked
from factions.web.player.desk import Desk
from factions.web.player.message import quoting_sheet
from factions.web.turn_sheet import TurnSheet
from factions.wording.refusals import word_problem
from gm.contract.limits import MAX_PROSE
from gm.contract.rules import Json, Refused
from gm.models import Seat, Turn
from gm.registry import kind_of
from gm.web.pasting import Pasted, Understood


def understand(request: HttpRequest, seat: Seat, turn: Turn, pasted: Pasted) -> Understood:
    desk = Desk(request, seat, turn)
    return _orders(desk, quoting_sheet(desk, pasted)) if turn.number else _founding(desk, pasted)


def _render(desk: Desk, name: str, context: Json) -> str:
    common = {"game": desk.seat.game, "seat": desk.seat, "turn": desk.turn, "desk": desk}
    return render_to_string(f"player/death-note/chat/{name}.html", common | context, desk.request)


def _orders(desk: Desk, pasted: Pasted) -> Understood:
    checked = Checked(desk, pasted)
    pieces, earlier = list(checked.pieces()), checked.earlier()
    unread = [piece for piece in pieces if piece["question"]]
    context = {"checked": checked, "pieces": pieces, "earlier": earlier, "unread": unread}
    choices = _mends(checked, unread[0]) if unread else _second_thoughts(checked, pieces, earlier)
    return Understood(
        _render(desk, "orders", context), None if unread else checked.content, pasted, list(choices)
    )


def _reworded(checked: Checked, piece: Json, wording: str) -> Pasted:
    text, start = checked.pasted.text, piece["start"]
    end = next(each.end for each in checked.reading.pieces if each.start == start)
    return replace(checked.pasted, text=text[:start] + wording + text[end:])


def _asking(checked: Checked, pieces: list[Json]) -> str:
    """The request to the GM with those pieces added."""
    saved, request = checked.desk.saved, checked.pasted.request
    before = (saved.request if saved else "") if request is None else request
    return "\n\n".join(filter(None, [before, *(piece["text"] for piece in pieces)]))


def _mends(checked: Checked, piece: Json) -> Iterator[tuple[str, Pasted]]:
    for label, wording in piece["mends"]:
        yield label, _reworded(checked, piece, wording)
    without = _reworded(checked, piece, f"[s]{piece['text']}[/s]")
    yield _("Leave it out"), without
    if len(request := _asking(checked, [piece])) <= MAX_PROSE:
        yield _("Make it a request to the GM"), replace(without, request=request)


def _second_thoughts(
    checked: Checked, pieces: list[Json], earlier: list[Json]
) -> Iterator[tuple[str, Pasted]]:
    pasted = checked.pasted
    if any(each["stays"] for each in earlier):
        yield _("Drop the earlier orders"), replace(pasted, unticked=[each["key"] for each in earlier])
    elif earlier:
        yield _("Keep the earlier orders"), replace(pasted, unticked=[])
    talk = [each for each in pieces if each["aside"] == "talk" and each["text"] not in (pasted.request or "")]
    if talk and len(request := _asking(checked, talk)) <= MAX_PROSE:
        yield _("Send the GM what is not an order"), replace(pasted, request=request)


def _founding(desk: Desk, pasted: Pasted) -> Understood:
    game = desk.seat.game
    opening = store.opening(game)
    told = read_founding(pasted.text, opening.settings.classes)
    content = told.content if pasted.text or not desk.saved else desk.saved.content
    whole, problems = bool(content["name"] and content["kind"]), []
    if whole:
        others = [
            sent.public for seat, sent in desk.turn.latest_submissions().items() if seat != desk.seat.number
        ]
        try:
            kind_of(game).rules.accept(opening, desk.seat.number, content, others)
        except Refused as refused:
            problems = list(map(word_problem, refused.problems))
    sound = content if whole and not problems else None
    context = {"content": sound, "unread": told.unread, "problems": problems, "sheet": TurnSheet(desk)}
    return Understood(_render(desk, "founding", context), sound, pasted)
