"""What bots call their factions."""

from factions.rules.naming import Language, Pool, sect_names
from factions.rules.world import Kind

_CLANS = {
    "en": (
        ("Canal", "Dockside", "Foundry", "Lantern", "Market", "Midnight", "Northside", "Riverside", "Velvet"),
        ("Cartel", "Crew", "Outfit", "Syndicate"),
    ),
    "ru": (
        (
            "Бархатный",
            "Вокзальный",
            "Заводской",
            "Заречный",
            "Ночной",
            "Портовый",
            "Рыночный",
            "Северный",
            "Фонарный",
        ),
        ("картель", "клан", "синдикат", "союз"),
    ),
    "fa": (
        ("باند", "دسته", "سندیکای", "کارتل"),
        ("اسکله", "بازار", "بندر", "راه‌آهن", "رودخانه", "شمال", "فانوس", "کارخانه", "نیمه‌شب"),
    ),
}
_SQUADS = {
    "en": (
        ("Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Tenth", "Special"),
        ("Bureau", "Precinct", "Section", "Squad"),
    ),
    "ru": (
        ("Второй", "Третий", "Четвёртый", "Пятый", "Шестой", "Седьмой", "Восьмой", "Десятый", "Особый"),
        ("отдел", "отряд", "патруль", "участок"),
    ),
    "fa": (
        ("پاسگاه", "دایره", "شعبه", "یگان"),
        ("دوم", "سوم", "چهارم", "پنجم", "ششم", "هفتم", "هشتم", "دهم", "یازدهم"),
    ),
}


def faction_names(language: Language, kind: Kind) -> Pool:
    """The names for a kind of faction, of which there are more than a game has seats."""
    return (
        sect_names(language) if kind == "sect" else Pool([(_CLANS if kind == "mafia" else _SQUADS)[language]])
    )
