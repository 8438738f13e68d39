"""A GM's private copies of a game. Each is played through the routes of any game."""

from django.http import Http404
from rest_framework.request import Request

from gm.api import fields
from gm.api.fields import Body
from gm.api.games import GameSerializer, described
from gm.api.parsers import form_key
from gm.api.routing import Operation
from gm.contract.limits import LARGEST
from gm.contract.rules import Json
from gm.games import sandboxes
from gm.games.modes import BY_POST
from gm.games.permissions import reader, refereed_game


class NewSandboxSerializer(Body):
    turn = fields.number(0, LARGEST, required=False, help_text="The current one, if it is left out.")


@Operation("POST", GameSerializer, NewSandboxSerializer, heavy=True, keyed=True)
def create_sandbox(request: Request, slug: str, body: Json) -> Json:
    """GM: make a private copy of the game with that turn open, and with other dice. You play every seat."""
    real = refereed_game(request, slug, [BY_POST])
    return described(sandboxes.create(real, body.get("turn"), reader(request), form_key(request)))


@Operation("DELETE")
def delete_sandbox(request: Request, slug: str) -> None:
    """GM: delete this game, if it is a sandbox."""
    if not sandboxes.delete(reader(request), slug):
        raise Http404
