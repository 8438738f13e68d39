"""A list of players, as pasted from a chat or a spreadsheet. What could be read two ways is refused."""

import csv
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from gm.contract.matching import tidy
from gm.files.rows import meaning
from mafia.web.club.cells import COLUMNS
from mafia.web.live.list_words import ASIDE, HEADER, HEADING, NICK, RESERVE, as_typed, bare, says

_NUMBERED = re.compile(r"[^\w@]*?(\d\d?)(?:(\s*(?:[-–—.):\]/](?!\d)\s*)+|$)|\s+|(?=[^\W\d]))(.*)")
_BULLET = re.compile(r"(?:[-–—*+>]\s+|[-–—•·‣◦▪●]\s*)(?:\[[ x]?\]\s*)?", re.I)
_NEXT_NUMBER = re.compile(r"[\s,;،]+(?=\d\d?[.)]\s*[^\d\s])")
_LABEL = re.compile(r"([^,;،\t]*:)\s+(.*[,;،].*|\d\d?[.)].*)")
_AND = re.compile(r"(?:^|\s)(?:and|и|و)\s")
_SEPARATORS = "\t;|,،؛"
_COMMAS = re.compile(r"[\t;,،؛]|\s\|\s")


@dataclass
class Reading:
    names: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    #: The list's numbers skip or repeat, so they are not the seats'.
    renumbered: bool = False


class _Line(NamedTuple):
    text: str
    name: str
    number: int | None = None
    #: By a bullet, or by a number with a sign after it. The number of "50 Cent" is no sure mark.
    marked: bool = False


def read_list(text: str, known: Collection[str] = ()) -> Reading:
    """A name among the `known` is taken as it stands, whatever it looks like."""
    return _Reader(known).read(text)


class _Reader:
    def __init__(self, known: Collection[str]) -> None:
        self.known, self.reading = known, Reading()

    def read(self, text: str) -> Reading:
        rows = [row for row in map(as_typed, text.splitlines()) if tidy(row)]
        end = next((at for at, row in enumerate(rows) if self.says(RESERVE, row)), len(rows))
        top = next((at + 1 for at, row in enumerate(rows[:end][:4]) if self.says(HEADER, row)), 0)
        self.leave(*rows[:top])
        if torn := next((row for row in rows[top:end] if row.count('"') % 2 and row not in self.known), None):
            raise _crowded(tidy(torn))
        lines = [self.line(tidy(each)) for each in self.entries(rows[top:end])]
        if lines and not top and self.says(NICK, lines[0].text):
            text = _("Is “%(line)s” a heading or a player? Take the line out, or number the list.")
            raise ValidationError(text % {"line": lines[0].text})
        for line in self.listed(lines):
            if not line.name or ((line.marked or line.number) and self.says(ASIDE, line.name)):
                self.leave(line.text)
            else:
                self.reading.names.append(self.name(line))
        self.leave(*rows[end:])
        return self.reading

    def says(self, words: re.Pattern[str], text: str) -> bool:
        return tidy(text) not in self.known and says(words, text)

    def leave(self, *texts: str) -> None:
        self.reading.left_out += map(tidy, texts)

    def entries(self, rows: list[str]) -> list[str]:
        """One text for each player, from lines that may hold several, or other columns."""
        kept: list[str] = []
        for row in rows:
            found = None if kept or says(ASIDE, row) else _LABEL.fullmatch(row.strip())
            if found:
                self.leave(found[1])
                kept += _side_by_side(found[2])
            elif (self.says(ASIDE, row) and not self.line(tidy(row)).marked) or (
                not kept and self.is_title(row, alone=len(rows) == 1)
            ):
                self.leave(row)
            else:
                kept += _side_by_side(row)
        if len(kept) == 1 and kept[0] not in self.known:
            return _in_a_row(kept[0])
        sign = next((each for each in _SEPARATORS if 2 * sum(each in row for row in kept) > len(kept)), None)
        if sign and not all(row in self.known for row in kept):
            return self.column([_cells(row, sign) for row in kept])
        if odd := next((row for row in kept if re.search(r"[^\W\d]\s*\t\s*[^\W\d]", row)), None):
            raise _crowded(tidy(odd))
        return kept

    def is_title(self, row: str, alone: bool) -> bool:
        """Not a table's header, which says where the names are, nor a row of names."""
        cells = [cell for cell in _COMMAS.split(row) if cell.strip()]
        header = len(cells) > 1 and _names_column(cells) is not None
        if alone or header or len(cells) > 4 or self.line(tidy(row)).marked:
            return False
        return not re.match(r"1[\t;,]", row) and self.says(HEADING, row)

    def column(self, rows: list[list[str]]) -> list[str]:
        """The names of a table, each after its number if the first column has those."""
        header = next((at for at, row in enumerate(rows) if _names_column(row) is not None), None)
        if header is not None and not any(cell.isdecimal() for row in rows[: header + 1] for cell in row):
            place = _names_column(rows[header])
            self.leave(*(" ".join(row) for row in rows[: header + 1]))
            rows = rows[header + 1 :]
        else:
            worded = [(at, row) for row in rows for at, cell in enumerate(row) if any(map(str.isalpha, cell))]
            place = worded[0][0] if worded else 0
            if odd := next((row for at, row in worded if at != place), None):
                text = _(
                    "Which of these is the name: %(line)s? Paste one column, or put “Name” above the names."
                )
                raise ValidationError(text % {"line": " | ".join(filter(None, odd))})
        names = ["".join(row[place:][:1]) for row in rows]
        numbers = [row[0].rstrip(".)") for row in rows]
        if place and all(re.fullmatch(r"\d\d?", number) for number in numbers):
            return [f"{number}. {name}" for number, name in zip(numbers, names, strict=True)]
        self.leave(*(" ".join(row) for row, name in zip(rows, names, strict=True) if not name))
        return list(filter(None, names))

    def line(self, text: str) -> _Line:
        if text in self.known:
            return _Line(text, text)
        if found := _NUMBERED.fullmatch(text):
            return _Line(text, found[3], int(found[1]), bool(found[2]))
        if found := _BULLET.match(text):
            return _Line(text, text[found.end() :], marked=True)
        return _Line(text, text)

    def listed(self, lines: list[_Line]) -> list[_Line]:
        """The lines that are the list, in seat order."""
        lines = _without_false_numbers(lines)
        numbered = [at for at, line in enumerate(lines) if line.number is not None]
        inside = numbered or [at for at, line in enumerate(lines) if line.marked]
        if 2 * len(inside) <= len(lines) and len(inside) < 5:
            return [
                each if re.match(r"\d+[.)]|\D", each.text) else _Line(each.text, each.text) for each in lines
            ]
        above, body = lines[: inside[0]], lines[inside[0] :]
        # A line with no mark may be a remark, or a player who was added in haste.
        odd = [line for at, line in enumerate(lines) if at > inside[0] and at not in inside]
        odd += [line for line in above if line.text in self.known or (body[0].number or 1) > 1]
        if odd:
            raise _misfit(odd[0].text)
        self.leave(*(line.text for line in above))
        return self.in_order(body) if numbered else body

    def in_order(self, lines: list[_Line]) -> list[_Line]:
        numbers, seats = [line.number or 0 for line in lines], list(range(1, len(lines) + 1))
        if sorted(numbers) == seats:
            lines = sorted(lines, key=lambda line: line.number or 0)
        elif back := [line for last, line in pairwise(lines) if (line.number or 0) < (last.number or 0)]:
            text = _("The numbers go back at this line: %(line)s. Paste one list, in order.")
            raise ValidationError(text % {"line": back[0].text})
        taken = [line.number for line in lines if line.name and not self.says(ASIDE, line.name)]
        self.reading.renumbered = taken != seats[: len(taken)]
        return lines

    def name(self, line: _Line) -> str:
        if line.name in self.known:
            return line.name
        name = bare(line.name)
        if _COMMAS.search(name) or re.search(r":(\s|$)|\+\s*\d", name):
            raise _crowded(line.text)
        return name


def _without_false_numbers(lines: list[_Line]) -> list[_Line]:
    """A number with no sign after it counts only if it runs on with a neighbour's."""
    numbers = [None, *(line.number for line in lines), None]

    def is_false(at: int, line: _Line) -> bool:
        if line.number is None or line.marked:
            return False
        return numbers[at] != line.number - 1 and numbers[at + 2] != line.number + 1

    if all(line.number is not None and line.name and not line.marked for line in lines):
        return lines
    return [_Line(line.text, line.text) if is_false(at, line) else line for at, line in enumerate(lines)]


def _side_by_side(row: str) -> list[str]:
    """The entries of "1. Owl 2. Fox", or of "@owl @fox"."""
    if re.fullmatch(r"(?:@\w+\s+)+@\w+", row.strip()):
        return row.split()
    return _NEXT_NUMBER.split(row.strip()) if re.match(r"\s*\d\d?[.)]", row) else [row]


def _in_a_row(row: str) -> list[str]:
    sign = next((each for each in _SEPARATORS if each in row), None)
    if not sign:
        return [row]
    *first, last = _cells(row.rstrip(". "), sign)
    return list(filter(None, [*first, *_AND.split(last, maxsplit=1)]))


def _cells(row: str, sign: str) -> list[str]:
    return [tidy(cell) for cell in next(csv.reader([row], delimiter=sign, skipinitialspace=True))]


def _names_column(cells: list[str]) -> int | None:
    """Of a name and a nickname, a table uses the nickname."""
    found = [at for at, cell in enumerate(cells) if meaning(cell, COLUMNS) == "player"]
    return max(found, key=lambda at: cells[at].casefold().startswith(("nick", "ник")), default=None)


def _crowded(line: str) -> ValidationError:
    return ValidationError(_("Leave just one name on this line: %(line)s") % {"line": line})


def _misfit(line: str) -> ValidationError:
    text = _("This line does not fit the list: %(line)s. Mark it like the others, or take it out.")
    return ValidationError(text % {"line": line})
