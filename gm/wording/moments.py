"""Dates as the reader knows them. The page's script uses the same calendars."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.utils.formats import date_format
from django.utils.translation import get_language

_SOLAR_MONTHS = (
    "فروردین",
    "اردیبهشت",
    "خرداد",
    "تیر",
    "مرداد",
    "شهریور",
    "مهر",
    "آبان",
    "آذر",
    "دی",
    "بهمن",
    "اسفند",
)
#: The ordinal of the first day of the Solar Hijri year 1, counted back by the 33-year cycle.
_SOLAR_EPOCH = date(622, 3, 21).toordinal()


def word_moment(when: datetime, zone: str) -> str:
    local = when.astimezone(ZoneInfo(zone))
    if get_language() != "fa":
        return date_format(local, "D, j E, H:i")
    _year, month, day = solar_hijri(local.date())
    return f"{date_format(local, 'l')} {day} {_SOLAR_MONTHS[month - 1]} ساعت {local:%H:%M}"


def solar_hijri(day: date) -> tuple[int, int, int]:
    """The year, month and day in Iran's calendar, with 8 leap years in every 33."""
    days = day.toordinal() - _SOLAR_EPOCH
    year = 1 + (33 * days + 3) // (33 * 365 + 8)
    days -= 365 * (year - 1) + (8 * year + 21) // 33
    # Six months of 31 days, and then months of 30.
    month, rest = divmod(days, 31) if days < 6 * 31 else divmod(days - 6, 30)
    return year, month + 1, rest + 1
