"""What the API's serializers share."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from gm.api.parsers import is_storable
from gm.contract.limits import LARGEST, MAX_PROSE, MAX_REASON


class Reply(serializers.Serializer[Any]):
    pass


class Body(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        # Or a misspelt key would be passed over in silence.
        if isinstance(data, Mapping) and (unknown := [key for key in data if key not in self.fields]):
            raise serializers.ValidationError({unknown[0]: [no_such_key()]}, "unknown_field")
        return super().to_internal_value(data)


def no_such_key() -> str:
    return _("There is no such key here.")


class ErrorSerializer(Reply):
    code = serializers.CharField()
    field = serializers.CharField(help_text='A dotted path in which lists count from 0, or "".')
    message = serializers.CharField()


class ErrorsSerializer(Reply):
    def get_fields(self) -> dict[str, Any]:
        # Not declared, since a serializer has an attribute of that name.
        return {"errors": ErrorSerializer(many=True)}


class JsonObject(serializers.DictField):
    """An object that the game's rules read."""

    def to_internal_value(self, data: Any) -> Any:
        if not is_storable(data):
            raise serializers.ValidationError(_("It holds a character or a number that cannot be stored."))
        return super().to_internal_value(data)


@extend_schema_field({"$ref": "#/components/schemas/AnySubmission"})
class Content(serializers.DictField):
    """Not a `JsonObject`: the rules tidy what a player types."""


@extend_schema_field({"$ref": "#/components/schemas/AnyRuling"})
class RulingContent(JsonObject):
    pass


def number(least: int = 0, most: int = LARGEST, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=least, max_value=most, **options)


def reason() -> serializers.CharField:
    return serializers.CharField(max_length=MAX_REASON)


def prose(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=MAX_PROSE, **options)


def events(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.DictField(), **options)
