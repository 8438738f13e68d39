from factions import KEY
from tests.support.browser.steps import go

NOT_PAGES = ()
TABLE = """\
Класс\tЦена\tСила\tОграбление\tРасследование\tСпонсоры
Гопокид\t10\t1\t2\t0\t0
Сторонник\t40\t2\t0\t3\t1
Последователь\t50\t2\t1\t6\t0
Бандит\t55\t3\t7\t0\t0
Боец\t45\t4\t0\t0\t0
Инженер\t80\t3\t0\t1\t0
Аналитик\t80\t1\t0\t9\t1
"""


def prepare(game):
    return None


def read(page, table):
    page.locator("[name=rules-pasted]").fill(table)
    with page.expect_navigation():
        page.locator("[name=preview][value='1']").click()
    return page


def pages(tour, prepared, gm, sect, squad, visitor):
    go(gm, f"/new/{KEY}/").locator("#class-table > summary").click()
    yield "class_table_refused", read(gm, TABLE.replace("55", "много"))
    yield "class_table_read", read(gm, TABLE)
