from factions import KEY
from tests.browser.steps import go

NOT_PAGES = ()
TABLE = """\
Класс\tЦена\tСила\tОграбление\tРасследование\tСпонсоры
Гопокид\t10\t1\t1\t0\t0
Сторонник\t30\t2\t0\t2\t0
Последователь\t40\t2\t1\t4\t0
Бандит\t55\t4\t3\t0\t0
Боец\t40\t5\t0\t0\t0
Инженер\t60\t4\t1\t2\t0
Аналитик\t70\t1\t0\t8\t1
"""


def prepare(game):
    return None


def read(page, table):
    page.locator("[name=rules-pasted]").fill(table)
    with page.expect_navigation():
        page.locator("[name=preview]").click()
    return page


def pages(tour, prepared, gm, sect, squad, visitor):
    go(gm, f"/new/{KEY}/").locator("#class-table summary").click()
    yield "class_table_refused", read(gm, TABLE.replace("55", "много"))
    yield "class_table_read", read(gm, TABLE)
