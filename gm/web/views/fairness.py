"""The pages on which anybody in a game can see that its dice were fair."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from dice import Dice, compact
from gm.archive import exporting
from gm.archive.verify.checking import verify
from gm.archive.verify.rolls import derive
from gm.games.permissions import finalised_game, member
from gm.models import Seat, Turn
from gm.registry import kind_of
from gm.web.throttling import heavy
from gm.web.views.paging import pager
from gm.wording import verifying as words

COMMAND = "deathnote-gm verify record.json"


def dice(request: HttpRequest, slug: str) -> HttpResponse:
    game, seat = member(request, slug)
    context = {"game": game, "seat": seat, "numbers": range(game.turns_published), "command": COMMAND}
    return render(request, "member/dice.html", context | {"salts": _salts(seat) if seat else {}})


def _salts(seat: Seat) -> dict[int, str]:
    """The last one of each turn."""
    sent = seat.submissions.exclude(salt="").order_by("turn__number", "revision")
    return dict(sent.values_list("turn__number", "salt"))


@heavy
def check(request: HttpRequest, slug: str) -> HttpResponse:
    game, seat = finalised_game(request, slug)
    file = exporting.record(game)
    findings = verify(file)
    turns = [
        {
            "turn": each.turn,
            "entries": list(words.entries(file, each)),
            "salts": [(words.word_salt(file, salt), salt) for salt in each.salts],
        }
        for each in findings.turns
    ]
    context = {
        "findings": findings,
        "verdict": words.word_verdict(findings),
        "cautions": list(words.word_cautions(findings)),
        "touched": [each for each in turns if each["entries"]],
        "salted": [each for each in turns if each["salts"]],
    }
    return render(request, "member/dice_check.html", {"game": game, "seat": seat} | context)


def rolls(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    game, seat = finalised_game(request, slug)
    turn = get_object_or_404(game.turns, number=number, status=Turn.Status.PUBLISHED)
    salts = sorted((turn.salts or {}).values())
    turns_dice = Dice(game.secret, salts, number)
    found = derive(turns_dice, kind_of(game).rules.rolls(turn.drafts.latest("number").log))
    context = {
        "game": game,
        "seat": seat,
        "turn": turn,
        "message": compact([number, salts]),
        "seed": turns_dice.seed,
        "rolls": [(compact(each.roll.key), each) for each in found],
    }
    context |= pager("dice-turn", [slug], number, range(game.turns_published))
    return render(request, "member/dice_turn.html", context)
