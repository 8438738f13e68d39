"""Reading past games from a spreadsheet that has a row for each player of each game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from gm.contract.limits import MAX_REASON, MAX_TITLE, MAX_TYPED
from gm.contract.matching import fold, tidy
from gm.files.rows import Row, Sheet, meaning, shown
from gm.wording.findings import Findings, Place
from gm.wording.signs import listed
from mafia.rules.teams import team_of
from mafia.web.club import cells, paper
from mafia.web.club.paper import PaperSeat
from mafia.web.club.roster import Roster

_NEEDED = {"day", "player", "role", "outcome"}
#: What a spreadsheet's author types for nothing.
_BLANKS = {"-", "–", "—"}

#: A row's filled cells, by the meaning of their columns. Only the outcome may have several.
Line = dict[str, list[str]]


@dataclass
class PastGame:
    #: Of its first row.
    place: Place
    day: date
    title: str
    seats: list[PaperSeat] = field(default_factory=list)
    #: Each with its seat and its reason.
    extras: list[tuple[int, Decimal, str]] = field(default_factory=list)
    #: All that its rows say of who won.
    winners: set[str] = field(default_factory=set)


def known_headings(row: Row) -> int:
    return len(set(_columns(row).values()))


def read(sheets: Sequence[Sheet], roster: Roster, today: date, findings: Findings) -> list[PastGame]:
    games = [game for sheet in sheets for game in _SheetReader(sheet, today, findings).games()]
    if not (games or findings.faults):
        text = _("No games were found. The header needs columns for the date, player, role and winner.")
        findings.fault(Place(), text)
    # A row that could not be read would also make its game look short.
    for game in [] if findings.faults else games:
        with _reporting(game.place, findings):
            paper.check_seats(game.seats, roster)
            _fill_points(game, findings)
            if len(game.winners) != 1:
                raise ValidationError(_("This game's rows do not name one winner."))
    return games


def _fill_points(game: PastGame, findings: Findings) -> None:
    """A game is scored by the sheet or by the table of points, never by both."""
    blank = [each for each in game.seats if each.points is None]
    if 0 < len(blank) < len(game.seats):
        findings.note_among(game.place, _("Blank points count as 0 in the games that begin at these rows:"))
        for each in blank:
            each.points = 0


@contextmanager
def _reporting(place: Place, findings: Findings) -> Iterator[None]:
    try:
        yield
    except ValidationError as refusal:
        findings.fault(place, refusal.messages[0])


def _columns(row: Row) -> dict[int, str]:
    meanings = (meaning(cell[:MAX_TYPED], cells.COLUMNS) for cell in row.cells)
    return {index: column for index, column in enumerate(meanings) if column}


class _SheetReader:
    """A blank date, game or table is that of the row above, as under a merged cell."""

    def __init__(self, sheet: Sheet, today: date, findings: Findings) -> None:
        self.sheet, self.today, self.findings = sheet, today, findings
        self.header, self.columns = Row(0, []), dict[int, str]()
        self.day: date | None = None
        self.names = {"table": "", "game": ""}
        self.found: dict[tuple[date, str], PastGame] = {}

    def games(self) -> list[PastGame]:
        for row in self.sheet.rows:
            place = Place(self.sheet.name, row.number)
            with _reporting(place, self.findings), self.findings.reading(place):
                if set((columns := _columns(row)).values()) >= _NEEDED:
                    self._take_header(row, columns, place)
                elif not (self.columns and self._take_row(row, place)):
                    self.findings.note_among(place, _("Rows that are not read:"))
        return list(self.found.values())

    def _take_header(self, row: Row, columns: dict[int, str], place: Place) -> None:
        self.header, self.columns, seen = row, columns, dict[str, int]()
        if unread := [shown(cell) for at, cell in enumerate(row.cells) if cell and at not in columns]:
            self.findings.note(
                Place(place.sheet), _("Columns that are not read: %(names)s.") % {"names": listed(unread)}
            )
        for index, column in columns.items():
            if (first := seen.setdefault(column, index)) != index and column != "outcome":
                text = _("The columns “%(first)s” and “%(second)s” mean the same. Rename one.")
                raise ValidationError(
                    text % {"first": shown(row.cells[first]), "second": shown(row.cells[index])}
                )

    def _take_row(self, row: Row, place: Place) -> bool:
        """False for a row that holds no player, such as a sum or a remark."""
        line: Line = {}
        for index, column in self.columns.items():
            if (cell := tidy(row.cell(index))) and cell not in _BLANKS:
                line.setdefault(column, []).append(cell)
        player, role = _cell(line, "player"), _cell(line, "role")
        if not role and (not player or meaning(player, cells.COLUMNS) == "total"):
            return self._take_heading(line)
        if self.header.width and len(row.cells) > self.header.width:
            raise row.overflows()
        self._take_game(line)
        if not self.day:
            raise ValidationError(_("The date is missing."))
        title = " · ".join(filter(None, self.names.values()))[:MAX_TITLE]
        _add_seat(self.found.setdefault((self.day, fold(title)), PastGame(place, self.day, title)), line)
        return True

    def _take_heading(self, line: Line) -> bool:
        """A game's date and name may have a row of their own."""
        if not (line.keys() & {"day", *self.names}) or (line.keys() - {"day", *self.names}):
            return False
        if "day" in line and not _cell(line, "day")[0].isdecimal():
            return False
        self._take_game(line)
        return True

    def _take_game(self, line: Line) -> None:
        if cell := _cell(line, "day"):
            if (day := cells.day(cell, self.today)) != self.day:
                self.names = dict.fromkeys(self.names, "")
            self.day = day
        self.names = {column: cells.label(_cell(line, column)) or last for column, last in self.names.items()}


def _cell(line: Line, column: str) -> str:
    return line.get(column, [""])[0]


def _add_seat(game: PastGame, line: Line) -> None:
    unknown = _("The role “%(cell)s” is unknown. Write citizen, sheriff, mafia or don.")
    seat = PaperSeat(
        name=paper.clean_name(_cell(line, "player")),
        role=cells.word(_cell(line, "role"), cells.ROLES, unknown),
    )
    if mark := _cell(line, "best_player"):
        seat.best_player = cells.word(mark, cells.MARKS, _("“%(cell)s” is neither yes nor no.")) == "yes"
    amounts = {
        key: cells.amount(line[key][0]) for key in ("points", "total", "extra", "penalty") if key in line
    }
    extras = [each for each in (amounts.get("extra"), -abs(amounts.get("penalty", Decimal(0)))) if each]
    if "total" in amounts:
        seat.points = float(amounts["total"] - sum(extras))
    elif "points" in amounts:
        seat.points = float(amounts["points"])
    game.winners |= {_winner(cell, team_of(seat.role)) for cell in line.get("outcome", ())}
    game.seats.append(seat)
    game.extras += [(len(game.seats), each, _cell(line, "reason")[:MAX_REASON]) for each in extras]


def _winner(cell: str, team: str) -> str:
    unknown = _(
        "The result “%(cell)s” is unknown. Write town, mafia or draw, or the player's own win or loss."
    )
    outcome = cells.word(cell, cells.OUTCOMES, unknown)
    return {"won": team, "lost": "town" if team == "mafia" else "mafia"}.get(outcome, outcome)
