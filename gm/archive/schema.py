"""Every field of the file; docs/export.md says what each means. Later releases must read all of this."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cached_property
from typing import Annotated, Final, Literal, TypeVar

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, model_validator

from gm.contract.limits import LARGEST, MAX_DESCRIPTION, MAX_NAME, MAX_PREMISE, MAX_REASON, MAX_TITLE
from gm.contract.rules import Json
from gm.turns.quiet import QuietHours
from gm.turns.schedule import Schedule

GAME: Final = "deathnote-gm/game"
#: A player's own export, which cannot be imported.
VIEW: Final = "deathnote-gm/view"
#: Raised with any change to the fields below. The reader then has to bring older files up to date.
VERSION: Final = 4
VIEW_VERSION: Final = 1
#: The most seconds that a turn can have left. Only a script could extend one further.
LONGEST_LEFT: Final = 10**10

Entry = TypeVar("Entry")
Label = TypeVar("Label")
# Lists and tables that stop at their first error. A file can hold millions, at a kilobyte each.
Many = Annotated[list[Entry], Field(fail_fast=True)]
Keyed = Annotated[dict[Label, Entry], Field(fail_fast=True)]

Count = Annotated[int, Field(ge=0, le=1_000_000)]
Ordinal = Annotated[int, Field(ge=1, le=LARGEST)]
#: A number as the key of a JSON object.
Numeral = Annotated[str, Field(pattern="^(0|[1-9][0-9]{0,6})$")]
Hours = Annotated[int, Field(ge=1, le=100_000)]
Moment = Annotated[
    AwareDatetime,
    Field(strict=False, ge=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC)),
]
Title = Annotated[str, Field(max_length=MAX_TITLE)]
#: A person's name; empty for the site itself.
Name = Annotated[str, Field(max_length=MAX_NAME)]
Salt = Annotated[str, Field(max_length=64)]


class Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _with_one_unknown_field(cls, data: object) -> object:
        """Keep only the first unknown field, or pydantic would make an error for each of a million."""
        known = cls.model_fields
        if not isinstance(data, dict) or len(data) <= len(known):
            return data
        unknown = next(key for key in data if key not in known)
        return {key: data[key] for key in (*known, unknown) if key in data}


class Phase(Part):
    name: Title
    actors: Many[Ordinal]
    waits_for: Many[Ordinal]
    length: Annotated[float, Field(gt=0, le=100)] | None
    public_marks: bool


class Standing(Part):
    seat: Ordinal
    title: Title
    out: bool
    won: bool


class Seat(Part):
    number: Ordinal
    title: Title
    nickname: Name
    description: Annotated[str, Field(max_length=MAX_DESCRIPTION)] = ""
    npc: bool
    bot: bool
    out: bool
    won: bool
    shelved: bool
    #: What its player wrote for himself, in the game's own shape. None where it is withheld.
    private: Json | None


class Submission(Part):
    seat: Ordinal
    revision: Ordinal
    source: Annotated[str, Field(max_length=8)]
    content: Json
    public: Json
    request: str
    message: str
    ready: bool
    #: None where it is withheld; empty if it had none.
    salt: Salt | None
    created_at: Moment


class Ruling(Part):
    content: Json
    reason: Annotated[str, Field(max_length=MAX_REASON)]
    author: Name
    created_at: Moment


class Draft(Part):
    number: Ordinal
    rules_version: Ordinal
    inputs: Json
    snapshot: Json
    log: Many[Json]
    reports: Keyed[Numeral, Many[Json]]
    standings: Many[Standing]
    next_phase: Phase | None
    void: Keyed[Numeral, Json]
    created_at: Moment


class Report(Part):
    seat: Ordinal
    events: Many[Json]
    news: str
    note: str
    answer: str


class Turn(Part):
    number: Count
    status: Literal["open", "closed", "review", "published", "shelved"]
    phase: Phase
    opened_at: Moment
    deadline: Moment | None
    #: In seconds. An open turn has this in place of a deadline.
    time_left: Annotated[int, Field(ge=0, le=LONGEST_LEFT)] | None
    grace_used: bool
    closed_at: Moment | None
    salts: Keyed[Numeral, Salt] | None
    taken_back: bool
    prose: Keyed[str, str]
    published_at: Moment | None
    submissions: Many[Submission]
    rulings: Many[Ruling]
    drafts: Many[Draft]
    reports: Many[Report]

    @property
    def draft(self) -> Draft | None:
        """The result that stands: under review, or published."""
        return self.drafts[-1] if self.status in ("review", "published") else None

    @property
    def latest_submissions(self) -> dict[int, Submission]:
        return {each.seat: each for each in sorted(self.submissions, key=lambda each: each.revision)}


class Message(Part):
    thread: Annotated[str, Field(max_length=200, pattern="^([a-z]+|[1-9][0-9]*(-[1-9][0-9]*)*)$")]
    number: Ordinal
    seat: Ordinal | None
    by_gm: bool
    author: Name
    turn: Count
    text: str
    created_at: Moment


class Act(Part):
    turn: Count
    code: Annotated[str, Field(max_length=32)]
    data: Json
    public: bool
    author: Name
    created_at: Moment


class Game(Part):
    format: Literal["deathnote-gm/game"]
    version: Literal[4]
    kind: Title
    title: Annotated[Title, Field(min_length=1)]
    language: Annotated[str, Field(max_length=8)]
    status: Literal["set-up", "running", "ended", "finalised"]
    created_at: Moment
    secret: Annotated[str, Field(min_length=1, max_length=64)]
    commitment: str
    settings: Json
    turn_hours: Hours | None
    schedule: Schedule | None
    quiet_hours: QuietHours | None = None
    close_early: bool
    grace_hours: Hours | None
    auto_publish: bool
    suggestions: bool = True
    premise: Annotated[str, Field(max_length=MAX_PREMISE)] = ""
    level: Annotated[str, Field(max_length=50)] = ""
    live: bool
    seats: Many[Seat]
    turns: Annotated[Many[Turn], Field(min_length=1)]
    messages: Many[Message]
    log: Many[Act]

    @property
    def published(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.status == "published"]

    @cached_property
    def seat_numbered(self) -> dict[int, Seat]:
        return {seat.number: seat for seat in self.seats}

    @cached_property
    def acts_in(self) -> dict[int, list[Act]]:
        """The log's entries by turn."""
        acts: dict[int, list[Act]] = {}
        for act in self.log:
            acts.setdefault(act.turn, []).append(act)
        return acts

    def text(self) -> str:
        return "".join(self.pieces(self.turns))

    def pieces(self, turns: Iterable[Turn]) -> Iterator[str]:
        """The file's text a turn at a time, with those turns in place of its own."""
        fields = list(type(self).model_fields)
        place = fields.index("turns")
        before, after = (
            self.model_dump_json(include=set(part)) for part in (fields[:place], fields[place + 1 :])
        )
        yield f'{before[:-1]},"turns":['
        for place, turn in enumerate(turns):
            yield ("," if place else "") + turn.model_dump_json()
        yield f"],{after[1:]}\n"
