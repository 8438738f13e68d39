from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils.formats import date_format


def word_moment(when: datetime, zone: str) -> str:
    return date_format(when.astimezone(ZoneInfo(zone)), "D, j E, H:i")
