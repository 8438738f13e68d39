"""A seat's turn sheet."""

from rest_framework import serializers
from rest_framework.request import Request

from gm.api.fields import Reply
from gm.api.lookups import AsSeat, seat_asked
from gm.api.routing import Operation
from gm.contract.rules import Json
from gm.web.forum.sheets import MARKUPS, sheet_parts


class InMarkup(AsSeat):
    markup = serializers.ChoiceField(list(MARKUPS), default="text")


class TurnSheetSerializer(Reply):
    parts = serializers.ListField(
        child=serializers.CharField(), help_text="One message each. Their wording is not stable."
    )


@Operation("GET", TurnSheetSerializer, query=InMarkup)
def turn_sheet(request: Request, slug: str, query: Json) -> Json:
    """Read all that your seat needs for its next move, as messages to pass on."""
    return {"parts": sheet_parts(request, seat_asked(request, slug, query), query["markup"])}
