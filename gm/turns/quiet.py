"""A game's quiet hours, in which no deadline falls and no reminder is sent."""

from datetime import UTC, date, datetime, time, timedelta
from typing import TYPE_CHECKING, Self
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, model_validator

from gm.contract.limits import MAX_QUIET_HOURS
from gm.turns.schedule import Hour, Schedule, Zone

# The export format uses this module, in processes of `simulate` that have not set Django up.
if TYPE_CHECKING:
    from gm.models import Game

#: Waking time that is left between quiet hours and a deadline or a reminder that was moved out of them.
MARGIN = timedelta(hours=1)
#: A reminder waits for the morning only if it then leaves so much time.
_WORTH_WAITING = timedelta(hours=3)


class QuietHours(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)

    start: Hour
    end: Hour
    zone: Zone

    @model_validator(mode="after")
    def _leave_a_day(self) -> Self:
        if refusal := _wrong_length(self.start, self.end):
            raise ValueError(refusal)
        return self

    def around(self, moment: datetime) -> tuple[datetime, datetime] | None:
        """Their start and end, if the moment lies between. Neither is itself quiet."""
        today = moment.astimezone(ZoneInfo(self.zone)).date()
        for day in (today - timedelta(days=1), today):
            start, end = self._at(day, self.start), self._at(day + timedelta(self.end < self.start), self.end)
            if start < moment < end:
                return start, end
        return None

    def _at(self, day: date, hour: str) -> datetime:
        return datetime.combine(day, time.fromisoformat(hour), ZoneInfo(self.zone)).astimezone(UTC)


def _wrong_length(start: str, end: str) -> str | None:
    first, last = (datetime.combine(date.min, time.fromisoformat(each)) for each in (start, end))
    if timedelta() < (last - first) % timedelta(days=1) <= timedelta(hours=MAX_QUIET_HOURS):
        return None
    text = _("Quiet hours must end after they begin, and within %(most)s hours. For example, 23:00 to 08:00.")
    return text % {"most": MAX_QUIET_HOURS}


def refusal(hours: dict[str, str], schedule: Schedule | None) -> str | None:
    """Why a GM may not set these quiet hours beside that schedule."""
    if wrong := _wrong_length(hours["start"], hours["end"]):
        return wrong
    if schedule and QuietHours(**hours).around(schedule.first_from(timezone.now())):
        return _("The hour of the fixed weekdays lies in the quiet hours. Change one or the other.")
    return None


def _around(game: "Game", moment: datetime) -> tuple[datetime, datetime] | None:
    return QuietHours(**game.quiet_hours).around(moment) if game.quiet_hours else None


def quiet_until(game: "Game", moment: datetime) -> datetime | None:
    night = _around(game, moment)
    return night[1] if night else None


def waking_deadline(game: "Game", due: datetime) -> datetime:
    morning = quiet_until(game, due)
    return morning + MARGIN if morning else due


def waking_reminder(game: "Game", at: datetime, due: datetime) -> datetime:
    if not (night := _around(game, at)):
        return at
    evening, morning = night[0] - MARGIN, night[1]
    return evening if due - morning < _WORTH_WAITING and evening > timezone.now() else morning
