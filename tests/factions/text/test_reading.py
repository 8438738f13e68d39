"""What a message is read as. Each order is compared in its written form."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factions.rules.classes import AUTHORS
from factions.text import vocabulary
from factions.text.founding import read_founding
from factions.text.reading import read
from factions.text.writing import write_orders
from tests.support.factions.messages import corpus, names_at

POSITIONS = corpus("tuned")["positions"]
WORKS, CREW = POSITIONS["ru_zavod"], POSITIONS["en_canal"]


def orders(text, position=WORKS, **options):
    names = names_at(position, **options)
    reading = read(text, names)
    assert reading.unread == []
    return [line.partition(". ")[2] for line in write_orders(reading.orders, "en", names).splitlines()]


def doubts(text, position=WORKS, **options):
    reading = read(text, names_at(position, **options))
    return [(reading.shown(piece), piece.doubt.why) for piece in reading.unread], len(reading.orders)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("кабан с лысым грабят", ["“Кабан”, “Лысый” — rob"]),
        ("Кабан и Лысый грабят по одному", ["“Кабан” — rob", "“Лысый” — rob"]),
        ("Шрама охраняет Кувалда", ["“Кувалда” — guard: “Шрам”"]),
        ("Кувалда Шнурка охраняет", ["“Кувалда” — guard: “Шнурок”"]),
        ("Паялник охроняет Дока", ["“Паяльник” — guard: “Док”"]),
        ("Кувалда валит Сыча, даже если Шрама убьют", ["“Кувалда” — kill: “Сыч” (despite losses)"]),
        ("Кувалда нападает на Сыча, но не убивает", ["“Кувалда” — take alive: “Сыч”"]),
        ("Кувалда валит Ломбард", ["“Кувалда” — neutralise sponsor: “Ломбард”"]),
        ("Кувалда валит Студента", ["“Кувалда” — execute: “Студент”"]),
        ("Док ищет спонсоров полиции", ["“Док” — find enemy sponsors: “Убойный Отдел”"]),
        ("Кабан грабит каждый ход", ["“Кабан” — rob (every turn)"]),
        ("Док узнаёт имя Сыча, пока не подтвердится", ["“Док” — find name: “Сыч” (every turn)"]),
        ("Платим Рыночным 15 монет", ["give 15 coins: to faction “Рыночные”"]),
        ("пленника отпускаем", ["release: “Студент”"]),
        ("let Студент go", ["release: “Студент”"]),
        ("Студента отдаём полиции", ["hand over captive: “Студент” to faction “Убойный Отдел”"]),
        ("Док вербует бойца (30 монет)", ["“Док” — recruit: fighter"]),
        ("все бандиты, кроме одного, грабят", ["“Шрам”, “Кабан” — rob"]),
        ("Кабан грабит, пока не скажу иначе", ["“Кабан” — rob (every turn)"]),
        ("Записываем Пыжанцева", ["“Шрам” — write: “Эдуард Пыжанцев”"]),
        ("бандит с тетрадью грабит", ["“Шрам” — rob (with the notebook)"]),
        ("один бандит грабит", ["“Кабан” — rob"]),
        ("Шрам отдыхает, бандиты грабят", ["“Кабан”, “Лысый” — rob"]),
        ("бандиты, кроме Кабана, грабят", ["“Шрам”, “Лысый” — rob"]),
        ("оба Лёхи грабят", ["“Большой Лёха”, “Малой Лёха” — rob"]),
        ("боец Лёха грабит", ["“Большой Лёха” — rob"]),
        ("Док — следствие: Хитрый Лис 12", ["“Док” — inquest: =“Хитрый Лис 12”"]),
        ("Кувалда валит Сыча. Нет, стоп, Монаха", ["“Кувалда” — kill: “Монах”"]),
        ("Кабан грабит. Хотя нет, Кабан охраняет Дока", ["“Кабан” — guard: “Док”"]),
        ("Кабан не грабит, а вербует бандита", ["“Кабан” — recruit: bandit"]),
        ("[quote]Кабан грабит[/quote] ~~Лысый грабит~~ Чиж грабит", ["“Чиж” — rob"]),
        ("> Кабан грабит", ["“Кабан” — rob"]),
        (
            "Ограбление:\n- Кабан\n- Лысый\nСбор инфы:\n- Док",
            ["“Кабан”, “Лысый” — rob", "“Док” — gather information"],
        ),
        (
            "Лысый пишет Скворчук, Шрам передаёт тетрадь Лысому",
            ["pass notebook “6604”: “Лысый”", "“Лысый” — write: “Нина Скворчук”"],
        ),
    ],
)
def test_an_order_is_read(text, meant):
    assert orders(text) == meant


def test_keep_robbing_and_until_confirmed_make_orders_that_stand():
    text = "Razor, keep robbing. Doc finds Magpie's name until confirmed."
    assert orders(text, CREW) == ["“Razor” — rob (every turn)", "“Doc” — find name: “Magpie” (every turn)"]


def test_people_are_known_by_their_labels_and_by_their_numbers():
    assert orders("умнику охранять Шрама", labels={"Док": "умник"}) == ["“Док” — guard: “Шрам”"]
    assert orders("21 и 64 грабят", POSITIONS["ru_port"]) == ["“Чугунный Краб 21”, “Рыжая Метель 64” — rob"]


def test_the_defence_mode_and_the_receiver_can_be_set():
    reading = read("Оборона: брать живьём. Получатель: Док", names_at(WORKS))
    assert (reading.settings, reading.unread) == ({"defence": "alive", "receiver": "Док"}, [])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Лёха грабит", "ambiguous"),
        ("Кабан, Бзн и Лысый грабят", "unknown_person"),
        ("Док ведёт следствие", "no_target"),
        ("Отдаём пленника", "no_party"),
        ("Передаём Рыночным монеты", "no_sum"),
        ("Док искал спонсоров", "no_action"),
        ("всё так же", "as_before"),
        ("грабить", "no_people"),
        ("Шнурок кормит пленника", "no_action"),
        ("Док следит за Сычом", "no_action"),
        ("Кувалда валит Сыча или Монаха", "undecided"),
        ("Если хватит денег, Док вербует бойца", "condition"),
        ("Док вербует бойца, если хватит денег", "condition"),
        ("Можно Доку вербовать бойца?", "question"),
        ("Кувалда охраняет Дока и Шрама", "one_target"),
        ("Кувалда валит Хитрого Лиса 12", "stranger"),
        ("Кувалда валит Сыча 7", "stranger"),
        ("4 бандита грабят", "too_few"),
        ("Кабан и Лысый втроём грабят", "miscounted"),
        ("Док вербует двух бойцов", "miscounted"),
        ("Паяльник вербует бойца", "refused"),
        ("привет всем", "no_action"),
    ],
)
def test_what_is_unsure_is_flagged_whole_and_gives_no_order(text, why):
    assert doubts(text) == ([(text, why)], 0)


def test_a_code_with_another_number_is_flagged_in_small_letters_too():
    assert doubts("сова имя синего кузнечика 91", POSITIONS["ru_port"])[0] == [
        ("сова имя синего кузнечика 91", "stranger")
    ]


def test_a_question_does_not_reach_back_over_a_full_stop():
    assert doubts("Кабан грабит. А когда дедлайн?") == ([("когда дедлайн?", "question")], 1)


def test_a_doubt_spreads_to_the_orders_that_depend_on_it_and_no_further():
    assert doubts("Лёха грабит. Остальные на сбор инфы. Чиж грабит")[0] == [
        ("Лёха грабит", "ambiguous"),
        ("Остальные на сбор инфы", "rest_unsure"),
    ]
    assert doubts("бандиты грабят, кроме раненых")[1] == 0
    twice = [("Кабан грабит", "twice"), ("Кабан охраняет Дока", "twice")]
    assert doubts("Кабан грабит. Кабан охраняет Дока. Чиж грабит") == (twice, 1)


def test_a_group_with_a_dead_man_is_flagged_and_an_inquest_into_his_death_is_not():
    assert doubts("Лысый, Кабан грабят", dead=["Лысый"]) == ([("Лысый, Кабан грабят", "refused")], 0)
    assert orders("Док расследует убийство Лысого", dead=["Лысый"]) == ["“Док” — inquest: =“Лысый”"]


@pytest.mark.parametrize(
    ("text", "position", "mends"),
    [
        ("Лёха грабит", WORKS, ["«Большой Лёха» грабит", "«Малой Лёха» грабит"]),
        ("Doc - inquest", CREW, ["Doc - inquest «Florist»", "Doc - inquest «Night Clerk»"]),
        (
            "Сова — имя: Синий Кузнечик 91",
            POSITIONS["ru_port"],
            ["Сова — имя: «Синий Кузнечик 19»", "Сова — имя: =«Синий Кузнечик 91»"],
        ),
    ],
)
def test_each_mend_that_is_offered_reads_as_one_order(text, position, mends):
    reading = read(text, names_at(position))
    assert [list(reading.mends(piece).values()) for piece in reading.unread] == [mends]
    assert [len(orders(mended, position)) for mended in mends] == [1, 1]


_WORDS = [
    phrase.replace("*", "").replace("|", " ")
    for table in ("cue", "mark", "link", "people", "count", "class", "kind")
    for phrases in vocabulary.table(table).values()
    for phrase in phrases[:2]
]
_NAMES = [*WORKS["characters"], *WORKS["rivals"], "Сыча", "Шрама", "Студент", "Ломбард", "Пыжанцева", "6604"]
_SIGNS = [
    *",.?\n():—«»/",
    "[s]",
    "[/s]",
    "[quote]",
    "[/quote]",
    "=«x»",
    "«-»",
    "2",
    "0",
    "x3",
    "Ктото 12",
    "\x00",
]
MESSAGES = st.lists(
    st.sampled_from(_WORDS) | st.sampled_from(_NAMES) | st.sampled_from(_SIGNS) | st.text(max_size=3)
)


@settings(max_examples=600, deadline=None)
@given(MESSAGES.map(" ".join))
def test_any_text_is_read_and_each_of_its_pieces_is_accounted_for(text):
    reading = read(text, names_at(WORKS))
    for piece in reading.pieces:
        assert sum(map(bool, (piece.orders or piece.settings, piece.doubt, piece.aside))) == 1
    assert sorted(map(str, reading.orders)) == sorted(
        str(each) for piece in reading.pieces for each in piece.orders
    )
    assert set(read_founding(text, AUTHORS).roster) <= set(vocabulary.table("class"))


@pytest.mark.parametrize(
    ("text", "founding", "unread"),
    [
        ("мафия, 3 бандита и аналитик", ("", "mafia", {"bandit": 3, "analyst": 1}, None), []),
        (
            "mafia “Dockers”, 3 bandits and an analyst",
            ("Dockers", "mafia", {"bandit": 3, "analyst": 1}, None),
            [],
        ),
        (
            "مافیا «باراندازها»، 3 راهزن، 1 تحلیلگر",
            ("باراندازها", "mafia", {"bandit": 3, "analyst": 1}, None),
            [],
        ),
        (
            "Привет! Играю за секту «Охотники»: 2 последователя, аналитик, тетрадь у аналитика.",
            ("Охотники", "sect", {"follower": 2, "analyst": 1}, "analyst"),
            [],
        ),
        ("Название: Клан Верфи\nТип: секта\nбойцы x2", ("Клан Верфи", "sect", {"fighter": 2}, "fighter"), []),
        (
            "Полиция. Угро. Аналитик, остальное в гопокидов",
            ("Угро", "police", {"analyst": 1}, None),
            ["остальное в гопокидов"],
        ),
        (
            "мафия, два бойца и два опера, тетрадь у бойца",
            ("", "mafia", {"fighter": 2}, None),
            ["два опера", "тетрадь у бойца"],
        ),
        ("секта или мафия, 2 ниндзя", ("", "", {}, None), ["секта или мафия", "2 ниндзя"]),
    ],
)
def test_a_founding_is_read(text, founding, unread):
    found = read_founding(text, AUTHORS)
    assert (tuple(found.content.values()), found.unread) == (founding, unread)
