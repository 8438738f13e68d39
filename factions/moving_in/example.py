"""A small game as a workbook, and the same workbook with only its headers."""

from io import BytesIO

from django.utils.translation import get_language

_ENGLISH = {
    "Factions": """Faction|Kind|Coins|Player
        Apples|sect|120|Light
        Docks|mafia|85|Mello
        Precinct 9|police|40|Soichiro""",
    "Characters": """Faction|Code|Real name|Class|Status
        Apples|Raven|Helen Carter|follower
        Apples|Owl|Mark Stone|analyst
        Docks|Crowbar|Victor Hale|bandit
        Docks|Shorty|Sam Price|gopokid
        Docks|Rusty|Tom Wade|bandit|dead
        Precinct 9|Major|Irene Wolfe|fighter""",
    "Sponsors": """Faction|Sponsor
        Apples|Banker
        Docks|Jeweller
        Precinct 9|Mayor""",
    "Notebooks": """Notebook|Carrier|Hidden by
        1|Raven
        2||Crowbar, Rusty""",
    "Captives": """Captive|Held by
        Shorty|Precinct 9""",
    "Crimes": """Turn|Crime|Victim|Culprits|Notebook
        1|robbery|Cashier|Crowbar, Shorty
        2|murder|Rusty|Raven|yes""",
    "Leads": """Who knows|About|What|Value|Status
        Precinct 9|Cashier|culprit|Crowbar|confirmed
        Precinct 9|Rusty|notebook||unconfirmed
        Apples|Crowbar|name|Victor Hale|true
        Docks|Raven|name|Mary Snow|false""",
}
_RUSSIAN = {
    "Группировки": """Группировка|Вид|Монеты|Игрок
        Яблоки|секта|120|Лайт
        Доки|мафия|85|Мелло
        Девятый отдел|полиция|40|Соитиро""",
    "Персонажи": """Группировка|Код|Настоящее имя|Класс|Статус
        Яблоки|Ворон|Елена Котова|последователь
        Яблоки|Сова|Марк Седов|аналитик
        Доки|Лом|Виктор Громов|бандит
        Доки|Малой|Семён Панин|гопокид
        Доки|Рыжий|Тимур Валеев|бандит|мёртв
        Девятый отдел|Майор|Ирина Волкова|боец""",
    "Спонсоры": """Группировка|Спонсор
        Яблоки|Банкир
        Доки|Ювелир
        Девятый отдел|Мэр""",
    "Тетради": """Тетрадь|Носитель|Кто спрятал
        1|Ворон
        2||Лом, Рыжий""",
    "Пленники": """Пленник|В плену у
        Малой|Девятый отдел""",
    "Преступления": """Ход|Преступление|Жертва|Виновники|Тетрадь
        1|ограбление|Кассир|Лом, Малой
        2|убийство|Рыжий|Ворон|да""",
    "Зацепки": """Кто знает|О ком|Что|Значение|Статус
        Девятый отдел|Кассир|виновник|Лом|подтверждено
        Девятый отдел|Рыжий|тетрадь||не подтверждено
        Яблоки|Лом|имя|Виктор Громов|правда
        Доки|Ворон|имя|Мария Снегова|ложь""",
}


def example() -> dict[str, list[list[str]]]:
    """Rows by their sheets' names, in Russian for a reader of Russian and else in English."""
    tables = _RUSSIAN if get_language() == "ru" else _ENGLISH
    return {name: [line.strip().split("|") for line in text.splitlines()] for name, text in tables.items()}


def workbook(filled: bool) -> bytes:
    # Imported here, since openpyxl is slow to load and few requests need it.
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book, file = Workbook(), BytesIO()
    book.remove(book.worksheets[0])
    for name, rows in example().items():
        sheet = book.create_sheet(name)
        for row in rows if filled else rows[:1]:
            sheet.append([cell or None for cell in row])
        for cell in sheet[1]:
            column = sheet.column_dimensions[cell.column_letter]
            # As text, or a spreadsheet would make a date of the code "1-2" and a number of "007".
            column.width, column.number_format, cell.font = 22, "@", Font(bold=True)
        sheet.freeze_panes = "A2"
    book.save(file)
    return file.getvalue()
