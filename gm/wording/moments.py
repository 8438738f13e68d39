"""Dates as the reader knows them. The page's script uses the same calendars."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import jdatetime
from django.utils.formats import date_format
from django.utils.translation import get_language


def word_moment(when: datetime, zone: str) -> str:
    local = when.astimezone(ZoneInfo(zone))
    if get_language() != "fa":
        return date_format(local, "D, j E, H:i")
    _year, month, day = solar_hijri(local.date())
    return f"{date_format(local, 'l')} {day} {jdatetime.date.j_months_fa[month - 1]} ساعت {local:%H:%M}"


def word_day(when: datetime, zone: str) -> str:
    local = when.astimezone(ZoneInfo(zone))
    if get_language() != "fa":
        return date_format(local, "j E Y")
    year, month, day = solar_hijri(local.date())
    return f"{day} {jdatetime.date.j_months_fa[month - 1]} {year}"


def word_offset(local: datetime) -> str:
    """Its zone, as in "UTC+3" or "UTC+3:30"."""
    offset = f"{local:%z}"
    sign, hours, minutes = offset[0], int(offset[1:3]), int(offset[3:5])
    return "UTC" + (f"{sign}{hours}" if hours or minutes else "") + (f":{minutes}" if minutes else "")


def solar_hijri(day: date) -> tuple[int, int, int]:
    """The year, month and day in Iran's calendar."""
    solar = jdatetime.date.fromgregorian(date=day)
    return solar.year, solar.month, solar.day
