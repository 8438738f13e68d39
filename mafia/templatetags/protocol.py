"""Dates and points, as a protocol and a rating write them."""

from datetime import date

from django import template
from django.template.defaultfilters import date as format_date
from django.template.defaultfilters import floatformat
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from gm.wording.moments import solar_hijri

register = template.Library()


@register.filter(expects_localtime=True)
def full_date(day: date) -> str:
    """In Persian by both calendars, since a browser's date field has only the Gregorian."""
    common = format_date(day, "j E Y")
    return "{}/{}/{} ({})".format(*solar_hijri(day), common) if get_language() == "fa" else common


@register.filter(expects_localtime=True)
def short_date(day: date) -> str:
    return "{1}/{2}".format(*solar_hijri(day)) if get_language() == "fa" else format_date(day, "j M")


@register.filter
def amount(points: float) -> SafeString:
    """With no needless zero, and a minus that stays in front from right to left."""
    decimals = len(f"{points:.2f}".rstrip("0").partition(".")[2])
    return format_html('<bdi dir="ltr">{}</bdi>', floatformat(points, decimals))
