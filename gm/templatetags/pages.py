"""Filters that every template has."""

from datetime import UTC, datetime

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

from gm.models import Game

register = template.Library()


@register.filter
def moment(when: datetime) -> SafeString:
    """In UTC; the page's script rewrites it in the reader's own zone."""
    utc = when.astimezone(UTC)
    return format_html('<time datetime="{}">{} UTC</time>', utc.isoformat(), date_format(utc, "j E, H:i"))


@register.filter
def part(game: Game, name: str) -> str:
    """The game's own template for a part of a host's page: "gm/log" is `gm/<game>/log.html`."""
    reader, page = name.split("/")
    return f"{reader}/{game.kind_key}/{page}.html"
