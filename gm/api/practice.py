"""Solo practice against bots. Its turns are played through a seat's own routes."""

from django.http import Http404
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from gm.api.fields import Body, number
from gm.api.games import GameSerializer, described
from gm.api.parsers import form_key
from gm.api.routing import Operation
from gm.contract.rules import Json
from gm.games import practice
from gm.games.permissions import reader, solo_seat
from gm.registry import KINDS
from gm.wording.signs import listed

_OFFERED = {key: kind.tools.practice for key, kind in KINDS.items() if kind.tools.practice}
_LEVELS = list(dict.fromkeys(level for each in _OFFERED.values() for level in each.levels))
_SIZES = [size for each in _OFFERED.values() for size in each.sizes]


class NewPracticeSerializer(Body):
    kind = serializers.ChoiceField(list(_OFFERED))
    level = serializers.ChoiceField(_LEVELS, required=False, help_text="In Death Note by default `hard`.")
    seats = number(
        min(_SIZES), max(_SIZES), required=False, help_text="Yours included. By default the fewest."
    )

    def validate(self, attrs: Json) -> Json:
        offered = _OFFERED[attrs["kind"]]
        for name, choices in (("level", list(offered.levels)), ("seats", list(offered.sizes))):
            if name in attrs and attrs[name] not in choices:
                message = _("Choose one of these: %(choices)s.") % {"choices": listed(map(str, choices))}
                raise serializers.ValidationError({name: message}, "invalid_choice")
        return attrs


@Operation("POST", GameSerializer, NewPracticeSerializer, heavy=True, keyed=True)
def start_practice(request: Request, body: Json) -> Json:
    """Start a game against bots.

    It begins once you have sent your set-up with `ready`, and a turn is published as soon as you are ready.
    """
    kind, rivals = KINDS[body["kind"]], (body.get("level", ""), body.get("seats"))
    seat = practice.start(reader(request), kind, "", get_language(), form_key(request), "", *rivals)
    return described(seat.game, seat)


@Operation("POST")
def skip_practice(request: Request, slug: str) -> None:
    """Let a bot play your seat to the end."""
    practice.skip_to_the_end(solo_seat(request, slug))


@Operation("POST")
def retry_practice(request: Request, slug: str) -> None:
    """Have a stuck turn tried again."""
    practice.retry(solo_seat(request, slug).game)


@Operation("DELETE")
def delete_practice(request: Request, slug: str) -> None:
    """Delete the game."""
    if not practice.delete(reader(request), slug):
        raise Http404
