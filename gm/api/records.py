"""A game as a file, the check of its dice, and the public link to its replay."""

from rest_framework import serializers
from rest_framework.request import Request

from gm.api.errors import Invalid, dotted, error
from gm.api.fields import Reply
from gm.api.games import GameSerializer, described
from gm.api.parsers import check_size, form_key
from gm.api.routing import Operation
from gm.archive import exporting, importing
from gm.archive.verify.checking import verify
from gm.contract.limits import MAX_MEGABYTES
from gm.contract.rules import Json, Refused
from gm.games import sharing
from gm.games.permissions import ANY_MODE, finalised_game, member, own_seat, reader, refereed_game
from gm.models import Game, Share
from gm.wording import verifying as words
from gm.wording.archive import word_fault, word_too_many_bytes


class VerdictSerializer(Reply):
    proved = serializers.BooleanField(help_text="Every roll and every result was checked, and follows.")
    verdict = serializers.CharField()
    cautions = serializers.ListField(child=serializers.CharField())


class ShareSerializer(Reply):
    link = serializers.CharField(allow_null=True)


@Operation("GET", file=True, heavy=True)
def export_game(request: Request, slug: str) -> bytes:
    """GM: export the whole game, with every secret.

    Until the game is finalised, its log tells the players.
    """
    return exporting.download(refereed_game(request, slug, ANY_MODE), reader(request))


@Operation("GET", file=True, heavy=True)
def export_view(request: Request, slug: str) -> str:
    """Export all that your seat knows, with your notes."""
    return exporting.view(own_seat(request, slug), reader(request))


@Operation("POST", GameSerializer, upload=True, heavy=True, keyed=True)
def import_game(request: Request) -> Json:
    """Make a paused game with empty seats from an export, which is the body."""
    check_size(request, MAX_MEGABYTES * 10**6, word_too_many_bytes())
    raw = request.stream.read() if request.stream else b""
    try:
        file = importing.check_file(raw)
    except Refused as refused:
        fault = refused.problems[0]
        raise Invalid(error(fault.code, dotted(*fault.path), word_fault(fault))) from None
    return described(importing.create(file, reader(request), form_key(request)))


@Operation("GET", file=True, heavy=True)
def record(request: Request, slug: str) -> str:
    """Read a finalised game's record: every order, die and result, which the replay is told from."""
    return exporting.record(finalised_game(request, slug)[0]).text()


@Operation("GET", VerdictSerializer, heavy=True)
def check_dice(request: Request, slug: str) -> Json:
    """Have the site check that record."""
    found = verify(exporting.record(finalised_game(request, slug)[0]))
    cautions = list(words.word_cautions(found))
    return {"proved": found.proved, "verdict": words.word_verdict(found), "cautions": cautions}


@Operation("GET", ShareSerializer)
def public_link(request: Request, slug: str) -> Json:
    """Read the public link to a finalised game's replay."""
    return _link(finalised_game(request, slug)[0])


@Operation("PUT", ShareSerializer)
def share(request: Request, slug: str) -> Json:
    """GM, or a solo player: make that link."""
    game, _seat = member(request, slug)
    sharing.share(game, reader(request))
    return _link(game)


@Operation("DELETE")
def unshare(request: Request, slug: str) -> None:
    """GM, or a solo player: withdraw it."""
    sharing.withdraw(member(request, slug)[0], reader(request))


def _link(game: Game) -> Json:
    shared = Share.objects.filter(game=game).first()
    return {"link": shared and shared.link}
