"""A club's pages, and results for it."""

from urllib.parse import urlencode

from mafia.web.club.club import Club
from tests.support.mafia.party import account

RATING = "/sport-mafia/rating/"

#: Two games: ten seats that the town wins, and seven that the mafia win.
PAST_GAMES = """Дата;Игра;Игрок;Роль;Победитель;Доп;Причина
31.03.2024;1;Сова;шериф;город;0,5;Нашла двоих
31.03.2024;1;Лиса;дон;город;;
31.03.2024;1;Ёж;мафия;город;-0,25;Спор
31.03.2024;1;Крот;мафия;город;;
31.03.2024;1;Заяц;мирный;город;;
31.03.2024;1;Рысь;мирный;город;;
31.03.2024;1;Волк;мирный;город;;
31.03.2024;1;Бобр;мирный;город;;
31.03.2024;1;Лось;мирный;город;;
31.03.2024;1;007;мирный;город;;
14.04.2024;2;Сова;дон;мафия;;
14.04.2024;2;Лиса;мафия;мафия;;
14.04.2024;2;Ёж;шериф;мафия;;
14.04.2024;2;Крот;мирный;мафия;;
14.04.2024;2;Заяц;мирный;мафия;;
14.04.2024;2;Рысь;мирный;мафия;;
14.04.2024;2;Волк;мирный;мафия;;
"""


def player_page(browser, name):
    return browser.get(f"{RATING}player/?{urlencode({'player': name})}")


def standings(gm="gm", **period):
    """Each player's games and points."""
    return {rank.player: (rank.games, float(rank.points)) for rank in Club(account(gm)).ranks(**period)}


def preview(browser, text):
    return browser.get(f"{RATING}import/").form_with("pasted").send(pasted=text)


def confirm(page):
    form = page.form_with("pasted")
    return form.send(dict(form.buttons)["confirm"])
