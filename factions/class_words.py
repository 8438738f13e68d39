"""What people write in a class table, in English, Russian or Persian."""

from collections.abc import Collection, Mapping

from factions.rules.classes import ANY, Class, Kind, Trait
from gm.contract.matching import find, fold
from gm.files.rows import by_spelling

COLUMNS: Mapping[str, str] = {
    "class": "class classes класс классы رده کلاس",
    "price": "price cost цена стоимость قیمت بها هزینه",
    "force": "force strength сила زور قدرت",
    "robbery": "robbery ограбление ограбления грабёж سرقت دزدی",
    "investigation": "investigation расследование расследования تحقیق تحقیقات",
    "sponsors": "sponsors sponsor спонсоры спонсор поиск-спонсоров حامی حامیان حامی‌یابی اسپانسر",
    "kinds": "kinds kind open-to доступен доступ кому-доступен фракции типы виды مجاز-برای گونه‌ها",
    "recruits": "recruits recruit вербует вербовка кого-вербует جذب جذب-می‌کند عضوگیری",
    "defence": "defence defense защита оборона دفاع",
    "traits": "traits trait черты черта свойства особенности ویژگی ویژگی‌ها",
}
_CLASSES: Mapping[Class, str] = {
    "gopokid": "gopokid gopokids гопокид гопокиды لات گوپوکید",
    "supporter": "supporter supporters сторонник сторонники هوادار",
    "follower": "follower followers последователь последователи مرید پیرو",
    "bandit": "bandit bandits бандит бандиты راهزن",
    "fighter": "fighter fighters боец бойцы مبارز جنگجو",
    "engineer": "engineer engineers инженер инженеры مهندس",
    "analyst": "analyst analysts аналитик аналитики تحلیلگر",
}
_KINDS: Mapping[Kind, str] = {
    "sect": "sect sects секта секты секте сектам فرقه",
    "mafia": "mafia clan clans мафия мафии клан кланы кланам مافیا",
    "police": "police squad squads полиция полиции отряд отряды پلیس",
}
_TRAITS: Mapping[Trait, str] = {
    "safe": "safe неуязвим неуязвимый مصون",
    "support": "support поддержка پشتیبان",
    "killer": "killer убийца قاتل",
}
NONE = "none"
_QUANTITIES = {
    ANY: "any all any-class anybody anyone любой любого любых любые любой-класс все всех всем هر همه هر-رده",
    NONE: "none nobody no нет никто никого никому هیچ هیچ‌کس",
}

COLUMN_WORDS, CLASS_WORDS = by_spelling(COLUMNS), by_spelling(_CLASSES)
KIND_WORDS, TRAIT_WORDS, QUANTITY_WORDS = by_spelling(_KINDS), by_spelling(_TRAITS), by_spelling(_QUANTITIES)


def class_named(typed: str, classes: Collection[Class]) -> Class | None:
    """Which of a table's classes the text names. The author's answer to their names in every language."""
    authors = CLASS_WORDS.get(fold(typed))
    return find(typed, classes) or (authors if authors in classes else None)
