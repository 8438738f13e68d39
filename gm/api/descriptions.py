"""A seat's public description."""

from rest_framework import serializers
from rest_framework.request import Request

from gm.api.fields import Body
from gm.api.routing import Operation
from gm.contract.limits import MAX_DESCRIPTION
from gm.contract.rules import Json
from gm.games.descriptions import describe
from gm.games.permissions import readable_seat, reader


class DescriptionSerializer(Body):
    text = serializers.CharField(max_length=MAX_DESCRIPTION, allow_blank=True)


@Operation("PUT", None, DescriptionSerializer)
def describe_seat(request: Request, slug: str, seat: int, body: Json) -> None:
    """Its player, or a GM: write a faction's public description, which every list of seats then gives."""
    describe(readable_seat(request, slug, seat), body["text"], reader(request))
