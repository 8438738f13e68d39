"""What people write around the names in a list of players, in English, Russian and Persian."""

import re
import unicodedata

from gm.contract.matching import plain_number, tidy

_RESERVE = (
    r"reserves?|subs|substitutes?|wait(?:ing)? ?list|backups?|maybe"
    r"|(?:в )?(?:резерве?|запасе?)|запасн(?:ой|ые)(?: игроки)?|замен[аы]|на замену|(?:лист )?ожидани[ея]"
    r"|очередь|под вопросом|رزرو(?:ها)?|ذخیره(?:ها)?|لیست انتظار"
)
_HOST = r"host|gm|moderator|judge|ведущ(?:ий|ая)|судья|мастер|گرداننده|گاد"
_HEADING = (
    r"players?|names?|nicknames?|nicks|list|line-?up|table|games?|mafia|club|tonight|today|tomorrow|sign-?ups?"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|игрок(?:и|ов)?|игр[аыу]|играют|участник(?:и|ов)|имя|имена|ники|никнейм|список|состав|стол|запись|мафи[яию]"
    r"|клуб|сегодня|завтра|понедельник|вторник|сред[ау]|четверг|пятниц[ау]|суббот[ау]|воскресенье"
    r"|\d+ (?:(?:янва|февра|апре|ию|сентяб|октяб|нояб|декаб)[рлн]я|марта|мая|августа)"
    r"|بازیکنان|بازیکنها|بازی|اسامی|نام|لیست|میز|مافیا|امشب|\w*شنبه|جمعه"
)
_TIME = r"\d\d?[:.]\d\d"

#: The line under which those who wait for a seat are listed.
RESERVE = re.compile(rf"\W*(?:{_RESERVE})(?:[\W\d]*|\s*[:–—-].*)", re.I)
HEADING = re.compile(rf".*(?:\b(?:{_HEADING})\b.*|:\W*)|[\W\d]*(?:{_TIME}|\d[/-]\d)[\W\d]*", re.I)
#: Over one column. Whatever stands above it is the sheet's title.
HEADER = re.compile(r"(?:names?|players?|nicknames?|имя|имена|игроки?|никнейм|نام|بازیکن(?:ان)?):?", re.I)
#: Both a column's header and a man's name.
NICK = re.compile("nick|ник", re.I)
#: A line that seats nobody wherever it stands.
ASIDE = re.compile(
    rf"\W*(?:(?:{_HOST})\s*(?::|\s[–—-]).*|(?:total|итого|всего|начало|сбор|адрес|جمع|ساعت)\b.*)"
    rf"|.*\w.*(?:[(\[]|\s[–—-]\s)(?:{_RESERVE}|{_HOST})\W*|.*[❌🚫].*|[-–—_=*.,;|\s]+|sep=.|```\w*|.*https?://.*",
    re.I,
)
_REMARK = re.compile(
    rf"(?:\s*[(\[,]|\s[–—-]\s)[^(\[,]*(?:{_TIME}|\b(?:late|paid|опозд\w*|опазд\w*|оплат\w*|позже|دیر)\b).*"
    rf"|\s(?:(?:at|from|[вск]) )?{_TIME}|(?<=\w)\s+\(?@\w+\)?",
    re.I,
)
_KEYCAP = re.compile("((?:[0-9]\ufe0f?\u20e3)+)")
_DIRECTION = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


def says(words: re.Pattern[str], line: str) -> bool:
    return bool(words.fullmatch(tidy(plain_number(line))))


def as_typed(line: str) -> str:
    """Without the marks that come along from a chat, and with "1." for a number that is a picture."""
    line = _KEYCAP.sub(lambda found: re.sub(r"\D", "", found[1]) + ". ", _DIRECTION.sub("", line))
    line = re.sub("[①-⑳]", lambda found: f"{unicodedata.numeric(found[0]):.0f}. ", line)
    return re.sub(r'^"([^"\t;,]*)"\s*$', r"\1", line.replace("🔟", "10. "))


def bare(text: str) -> str:
    """The name without a remark, an @ or the emoji around it. One that is only emoji keeps them."""
    around = "".join(sign for sign in text if unicodedata.category(sign) in {"So", "Sk"})
    around += " \ufe0f\u200d,;،"
    name = _REMARK.sub("", text.strip(around)).strip(around).removeprefix("@").removesuffix(" +")
    return name or text
