"""What the headings and the cells of a club's spreadsheet mean, in English, Russian and Persian."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from gm.contract.matching import plain_number, tidy
from gm.files.rows import Meaning, by_spelling, meaning, shown
from mafia.limits import MAX_POINTS
from mafia.rules.roles import Role

COLUMNS = by_spelling(
    {
        "day": "date day game-date дата день дата-игры تاریخ",
        "game": "game game-no game-number game-# игра игра-№ №-игры номер-игры партия بازی",
        "table": "table стол میز",
        "player": "player name nick nickname игрок имя ник никнейм بازیکن نام",
        "role": "role card роль карта نقش",
        "outcome": "winner winners won win result outcome победитель победители победа результат исход "
        "برنده نتیجه",
        "points": "points score баллы балл очки امتیاز",
        "total": "total итого всего сумма جمع",
        "extra": "extra extra-points bonus доп допы доп-баллы доп.-баллы доп.-балл бонус امتیاز-اضافه",
        "penalty": "penalty штраф штрафы جریمه",
        "reason": "reason причина دلیل",
        "best_player": "best-player mvp лучший-игрок بهترین-بازیکن",
    }
)
_ROLES: dict[Role, str] = {
    "citizen": "citizen civilian town red мирный мирная мирный-житель житель горожанин мир красный "
    "красная горняк miner شهروند",
    "sheriff": "sheriff шериф комиссар ш староста class-monitor کلانتر",
    "mafia": "mafia black мафия маф черный черная преподаватель lecturer مافیا",
    "don": "don дон дон-мафии д преподаватель-философии philosophy-lecturer دن",
}
ROLES = by_spelling(_ROLES)
_YES, _NO = "yes y true 1 + да истина بله", "no n false 0 нет ложь خیر"
OUTCOMES = by_spelling(
    {
        "town": "town citizens civilians red reds город мирные мирные-жители красные победа-мирных "
        "победа-города победа-красных شهر شهروندان",
        "mafia": "mafia black blacks мафия черные победа-мафии победа-черных مافیا",
        "draw": "draw ничья مساوی تساوی",
        "won": f"win won победа выигрыш برد {_YES}",
        "lost": f"loss lost поражение проигрыш باخت {_NO}",
    }
)
MARKS = by_spelling({"yes": f"{_YES} x ✓", "no": _NO})

_TIME = r"(?:[ T,]+\d{1,2}:\d\d.*|\s*г\.?)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-./](\d\d?)[-./](\d\d?){_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?)([-./])(\d\d?)\2(\d{{4}}|\d\d){_TIME}")
#: A workbook holds a date as the number of days since this one.
_SERIAL, _EPOCH = re.compile(r"(\d{5})(?:[.,]\d+)?"), date(1899, 12, 30)
#: Mafia was invented in 1986.
_EARLIEST = date(1986, 1, 1)
_AMOUNT = re.compile(r"[+-]?(?:\d{1,3}(?:[.,]\d{0,2}|[.,]\d{4,20})?|0?[.,]\d{1,20})")


def word(cell: str, words: Mapping[str, Meaning], refusal: str) -> Meaning:
    """`refusal` has a blank for the cell."""
    if (found := meaning(cell, words)) is None:
        raise ValidationError(refusal % {"cell": shown(cell)})
    return found


def label(cell: str) -> str:
    """Of a game or a table. Its number is the same however a spreadsheet writes it."""
    found = re.fullmatch(r"(\d{1,6})(?:[.,]0*)?", plain_number(cell))
    return str(int(found[1])) if found else cell


def amount(cell: str) -> Decimal:
    text = plain_number(tidy(cell)).replace("–", "-")
    number = Decimal(text.replace(",", ".")) if _AMOUNT.fullmatch(text) else None
    if number is None or abs(number) > MAX_POINTS:
        refusal = _("“%(cell)s” is not a number of points from −%(most)s to %(most)s, such as 0.25.")
        raise ValidationError(refusal % {"cell": shown(cell), "most": MAX_POINTS})
    return number.quantize(Decimal("0.01"), ROUND_HALF_UP)


def day(cell: str, today: date) -> date:
    days = _readings(plain_number(tidy(cell)))
    if len(days) > 1:
        text = _("In “%(cell)s” either number could be the month. Write dates as 2024-03-31 or 31.03.2024.")
    elif not days:
        text = _("“%(cell)s” is not a date. Write dates as 2024-03-31 or 31.03.2024.")
    elif not _EARLIEST <= (found := days.pop()) <= today:
        text = _("The date “%(cell)s” is in the future, or too long ago.")
    else:
        return found
    raise ValidationError(text % {"cell": shown(cell)})


def _readings(text: str) -> set[date]:
    """With points the day comes first everywhere. With slashes or hyphens it may be the month."""
    if found := _SERIAL.fullmatch(text):
        return {_EPOCH + timedelta(int(found[1]))}
    orders = []
    if found := _YEAR_FIRST.fullmatch(text):
        orders = [(found[1], found[2], found[3])]
    elif found := _YEAR_LAST.fullmatch(text):
        first, sign, second, year = found.groups()
        year = year if len(year) == 4 else f"20{year}"
        orders = [(year, second, first), *([] if sign == "." else [(year, first, second)])]
    days = set()
    for order in orders:
        with suppress(ValueError):
            days.add(date(*map(int, order)))
    return days
