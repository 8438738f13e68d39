"""Deadlines on fixed weekdays, at an hour of a named zone."""

from collections.abc import Collection
from datetime import UTC, datetime, time, timedelta
from functools import cache
from itertools import count
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

_REGIONS = ("Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/")


@cache
def zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if zone == "UTC" or zone.startswith(_REGIONS))


def _known(zone: str) -> str:
    if zone not in zones():
        raise ValueError("unknown time zone")
    return zone


HOUR = "^([01][0-9]|2[0-3]):[0-5][0-9]$"
Hour = Annotated[str, Field(pattern=HOUR)]
Zone = Annotated[str, AfterValidator(_known)]


class Schedule(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)

    #: From 0 for Monday.
    weekdays: Annotated[list[Annotated[int, Field(ge=0, le=6)]], Field(min_length=1, max_length=7)]
    time: Hour
    zone: Zone

    def first_from(self, moment: datetime, weekdays: Collection[int] | None = None) -> datetime:
        """An hour that the clocks skip comes an hour later; one that they repeat, the first time."""
        zone, hour = ZoneInfo(self.zone), time.fromisoformat(self.time)
        days = (moment.astimezone(zone).date() + timedelta(days=ahead) for ahead in count())
        wanted = (day for day in days if day.weekday() in (weekdays or self.weekdays))
        dues = (datetime.combine(day, hour, zone).astimezone(UTC) for day in wanted)
        return next(due for due in dues if due >= moment)

    def later(self, moment: datetime, by: timedelta) -> datetime:
        """Whole days are counted on the zone's clocks, so that they keep the hour."""
        local = moment.astimezone(ZoneInfo(self.zone)) + timedelta(days=by.days)
        return local.astimezone(UTC) + timedelta(seconds=by.seconds)
