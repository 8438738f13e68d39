from factions import KEY
from gm.games import lifecycle
from gm.models import Game
from tests.support.browser.steps import go, submit
from tests.support.cast import house_settings

NOT_PAGES = ("nicknames/", "through-gm/", "/paste/", "sheet-sent/")
FOUNDINGS = ("мафия «Заводские», 2 бандита и аналитик, 2 ниндзя", "sect “Red Orchard”, 3 followers")
MESSAGE = """Привет! Два бандита грабят по одному, аналитик ведёт следствие.
Если хватит денег, бандит вербует гопокида. [s]Все спят.[/s] Когда дедлайн?"""


def prepare(game):
    new = Game(
        gm=game.gm, kind_key=KEY, title=f"{game.title} 3", language=game.language, settings=house_settings()
    )
    return lifecycle.create(new, 3).get_absolute_url()


def press(page, selector):
    with page.expect_navigation():
        page.locator(selector).first.click()
    return page


def paste(gm, seat, text):
    gm.locator(f"#seat-{seat} [name=text]").fill(text)
    return press(gm, f"#seat-{seat} [action$='paste/'] button")


def pages(tour, game, gm, sect, squad, visitor):
    go(gm, game).locator("#nicknames").fill("Вован\ninkwell")
    yield "round_set_up", press(gm, "[action$='nicknames/'] button")
    press(gm, "#telegram-1 button")
    yield "lobby_by_message", press(go(gm, game), "#telegram button")
    go(gm, f"{game}round/")
    yield "found_from_words", paste(gm, 1, FOUNDINGS[0])
    submit(paste(submit(gm), 2, FOUNDINGS[1]))
    press(gm, "[action$='start/'] button")
    yield "round", press(gm, "[action*='/publish/'] button.primary")
    yield "message_unread", paste(gm, 1, MESSAGE)
    for _piece in range(2):
        press(gm, "[name=drop]")
    yield "message_checked", press(gm, ".unread [name=ask]")
    submit(gm)
    yield "desk_by_message", go(gm, game)
    yield "message", go(sect, f"{tour.sect}message/")
