"""What the tables, their columns and their values may be called."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.utils.translation import get_language

from gm.files.rows import by_spelling
from gm.wording.signs import listed


class Words:
    """Each meaning's English and Russian spellings, as `by_spelling` takes them. Pages show the first."""

    def __init__(self, spellings: Mapping[str, tuple[str, str]]) -> None:
        self.spellings = spellings
        self.known = by_spelling({key: " ".join(both) for key, both in spellings.items()})

    def name(self, key: str) -> str:
        english, russian = self.spellings[key]
        return (russian if get_language() == "ru" else english).split()[0].replace("-", " ")

    def names(self, keys: Iterable[str] = ()) -> str:
        return listed(map(self.name, keys or self.spellings))


@dataclass(frozen=True)
class Layout:
    columns: Words
    #: The columns that a header must have. The first holds what a row is about.
    required: tuple[str, ...]
    #: The columns in which a blank cell repeats the one above it.
    repeated: tuple[str, ...] = ()


TITLES = Words(
    {
        "factions": ("factions teams", "группировки фракции команды организации"),
        "people": ("characters people roster members", "персонажи люди состав ростер"),
        "sponsors": ("sponsors sponsor", "спонсоры спонсор"),
        "captives": ("captives prisoners", "пленники пленные плен"),
        "notebooks": ("notebooks", "тетради тетрадки"),
        "crimes": ("crimes", "преступления"),
        "leads": ("leads clues", "зацепки улики сведения наводки"),
    }
)

_FACTION = ("faction team owner", "группировка фракция команда организация чей чья владелец")
_CODE = ("code codename code-name alias", "код кличка позывной прозвище кодовое-имя код-персонажа")
_STATUS = ("status state", "статус состояние")
_HOLDER = ("held-by holder captor", "в-плену-у у-кого у-кого-в-плену кто-держит держит пленитель захватчик")


def _and(words: tuple[str, str], english: str, russian: str) -> tuple[str, str]:
    return f"{english} {words[0]}", f"{russian} {words[1]}"


_FACTIONS = {
    "name": ("faction name team faction-name", "группировка фракция название имя команда организация"),
    "kind": ("kind type", "вид тип категория вид-фракции тип-фракции сторона"),
    "coins": ("coins money balance", "монеты монет деньги казна баланс бюджет"),
    "player": ("player nickname nick", "игрок ник ник-игрока"),
    "sponsors": ("sponsors number-of-sponsors", "спонсоры спонсоров число-спонсоров количество-спонсоров"),
}
_PEOPLE = {
    "faction": _FACTION,
    "code": (f"{_CODE[0]} character", f"{_CODE[1]} персонаж"),
    "name": ("real-name name true-name", "настоящее-имя имя фио истинное-имя реальное-имя"),
    "class": ("class", "класс"),
    "status": _STATUS,
    "holder": _HOLDER,
    "notebook": ("notebook", "тетрадь"),
}
_SPONSORS = {
    "faction": _FACTION,
    "code": _and(_CODE, "sponsor sponsors", "спонсор спонсоры код-спонсора"),
    "status": _STATUS,
}
_CAPTIVES = {"code": _and(_CODE, "captive prisoner", "пленник пленный код-пленника"), "holder": _HOLDER}
_NOTEBOOKS = {
    "number": ("notebook number id code", "тетрадь номер номер-тетради код"),
    "carrier": ("carrier keeper holder carried-by", "носитель у-кого хранитель кто-носит"),
    "hidden": ("hidden status state", "спрятана статус состояние"),
    "hiders": ("hidden-by hiders hider", "кто-спрятал кто-прятал спрятали прятали"),
}
_CRIMES = {
    "turn": ("turn", "ход"),
    "offence": ("crime offence offense kind type", "преступление вид тип"),
    "victim": ("victim", "жертва код-жертвы потерпевший"),
    "culprits": (
        "culprits culprit perpetrators",
        "виновники виновник виновные исполнители исполнитель преступники преступник участники участник",
    ),
    "notebook": ("notebook with-notebook", "тетрадь с-тетрадью тетрадью"),
}
_LEADS = {
    "faction": _and(_FACTION, "who-knows known-to", "кто-знает кому"),
    "about": _and(_CODE, "about subject", "о-ком про-кого"),
    "what": ("what topic kind type", "что тема вид тип что-известно"),
    "value": ("value answer", "значение ответ"),
    "status": _and(_STATUS, "status", "статус достоверность"),
    "confirmed": ("confirmed", "подтверждено подтверждена подтверждение"),
    "true": ("true truth", "правда истина"),
}
#: Of two that fit a header equally well, the earlier is taken.
LAYOUTS = {
    "factions": Layout(Words(_FACTIONS), ("name", "kind", "coins"), ("kind",)),
    "people": Layout(Words(_PEOPLE), ("code", "class"), ("faction", "class")),
    "sponsors": Layout(Words(_SPONSORS), ("code",), ("faction",)),
    "captives": Layout(Words(_CAPTIVES), ("code", "holder"), ("holder",)),
    "notebooks": Layout(Words(_NOTEBOOKS), ("carrier",)),
    "crimes": Layout(Words(_CRIMES), ("victim", "offence", "culprits"), ("turn", "offence")),
    "leads": Layout(Words(_LEADS), ("about", "what"), ("faction", "about", "what")),
}
#: These hold several codes, in one cell or under numbered headings.
LISTS = ("culprits", "hiders")

KINDS = Words(
    {
        "sect": ("sect kira-sect kira", "секта секта-киры кира"),
        "mafia": ("mafia mafia-clan clan", "мафия клан клан-мафии мафиозный-клан"),
        "police": ("police police-squad squad", "полиция отряд отряд-полиции полицейский-отряд"),
    }
)
STATES = Words(
    {
        "free": ("free alive", "свободен свободна на-свободе жив жива живой"),
        "captive": ("captive captured prisoner", "в-плену плен пленник пленный захвачен захвачена"),
        "dead": ("dead killed", "мёртв мертва убит убита погиб погибла умер умерла казнён казнена"),
    }
)
SPONSOR_STATES = Words(
    {
        "paying": ("paying active", "платит активен действует жив"),
        "lost": ("lost neutralised neutralized", "потерян нейтрализован устранён"),
    }
)
_YES = ("yes y true 1 + x ✓ ✔", "да д истина есть")
_NO = ("no n false 0", "нет н ложь")
YES_NO = Words({"yes": _YES, "no": _NO})
HIDDEN = Words(
    {
        "yes": (f"{_YES[0]} hidden", f"{_YES[1]} спрятана в-тайнике"),
        "no": (f"{_NO[0]} carried", f"{_NO[1]} на-руках при-себе носит"),
    }
)
OFFENCES = Words(
    {
        "robbery": ("robbery", "ограбление грабёж"),
        "murder": ("murder execution", "убийство казнь"),
        "notebook": ("notebook", "тетрадь убийство-тетрадью"),
        "capture": ("capture", "захват пленение похищение захват-в-плен"),
        "neutralised": (
            "neutralising neutralizing neutralised neutralized",
            "нейтрализация нейтрализация-спонсора",
        ),
    }
)
TOPICS = Words(
    {
        "name": ("name real-name", "имя настоящее-имя"),
        "faction": ("faction", "группировка фракция"),
        "class": ("class", "класс"),
        "culprit": ("culprit", "виновник исполнитель преступник убийца"),
        "sponsor": ("sponsor", "спонсор"),
        "suspect": ("suspect", "подозреваемый"),
        "robbery": ("robbery robbed", "ограбление ограблен"),
        "murder": ("murder murdered", "убийство убит"),
        "notebook": ("notebook", "тетрадь"),
        "neutralised": ("neutralised neutralized", "нейтрализован нейтрализация"),
    }
)
_CONFIRMED = ("confirmed", "подтверждено подтверждена подтверждён")
_UNCONFIRMED = ("unconfirmed not-confirmed", "не-подтверждено не-подтверждена не-подтверждён")
_TRUE, _FALSE = ("true truth", "правда истина истинная верно"), ("false lie", "ложь ложная неправда неверно")
GRADES = Words({"confirmed": _CONFIRMED, "unconfirmed": _UNCONFIRMED, "true": _TRUE, "false": _FALSE})
#: The columns of a lead's grade, each with the words that it takes.
GRADE_COLUMNS = {
    "status": GRADES,
    "confirmed": Words({"confirmed": _and(_CONFIRMED, *_YES), "unconfirmed": _and(_UNCONFIRMED, *_NO)}),
    "true": Words({"true": _and(_TRUE, *_YES), "false": _and(_FALSE, *_NO)}),
}
BOT = Words({"bot": ("bot npc", "бот нпс")})
TOTAL = Words({"total": ("total totals sum", "итого всего итог сумма")})
