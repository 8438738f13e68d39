"""From a spreadsheet's bytes to the world that it describes, or to its bad rows."""

from io import BytesIO
from itertools import zip_longest
from random import Random

import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from factions.limits import MAX_CHARACTERS, MAX_STEPS
from factions.moving_in.example import example, workbook
from factions.moving_in.preview import preview
from factions.moving_in.tables import known_headings
from factions.rules.view import view_of
from factions.rules.world import Character, Crime, Notebook, World
from gm.files.reading import BadFile
from gm.files.tables import read_sheets
from gm.wording.findings import by_sheet
from tests.support.workbooks import as_text, stacked, xlsx

TEXT = stacked(example())


def read(*contents):
    files = (BytesIO(each.encode() if isinstance(each, str) else each) for each in contents)
    return preview([sheet for file in files for sheet in read_sheets(file, known_headings)], World())


def texts(findings):
    return [text for _sheet, its in by_sheet(findings) for text in its]


def facts(*contents):
    """All that the world holds, in no order but that of its crimes."""
    found = read(*contents)
    assert texts(found.findings.faults) == []
    world = found.world
    factions = {(each.name, each.kind, each.coins, each.player) for each in found.entrants}
    things = {*world.characters.values(), *world.sponsors.values(), *world.notebooks.values()}
    return factions, things, world.crimes, set(world.leads)


def changed(old, new, text=TEXT):
    assert old in text
    return text.replace(old, new, 1)


def test_the_example_is_read_as_it_is_written():
    found = read(workbook(filled=True))
    world = found.world
    assert (found.findings.faults, found.findings.notes) == ([], [])
    assert [(each.name, each.kind, each.coins) for each in world.factions.values()] == [
        ("Apples", "sect", 120),
        ("Docks", "mafia", 85),
        ("Precinct 9", "police", 40),
    ]
    assert world.members("Docks") == [
        Character("Crowbar", "Victor Hale", "Docks", "bandit"),
        Character("Shorty", "Sam Price", "Docks", "gopokid", holder="Precinct 9"),
        Character("Rusty", "Tom Wade", "Docks", "bandit", fate="sudden"),
    ]
    assert list(world.characters) == ["Raven", "Owl", "Crowbar", "Shorty", "Rusty", "Major"]
    assert [world.sponsors_of(name) for name in world.factions] == [["Banker"], ["Jeweller"], ["Mayor"]]
    assert list(world.notebooks.values()) == [
        Notebook("1", "Apples", "Raven"),
        Notebook("2", "Docks", None, ("Crowbar", "Rusty")),
    ]
    assert world.crimes == [
        Crime(0, "robbery", "Cashier", ("Crowbar", "Shorty")),
        Crime(0, "murder", "Rusty", ("Raven",), "Docks", notebook=True),
    ]
    assert {(each.faction, each.what, each.about, each.confirmed, each.lie) for each in world.leads} == {
        ("Precinct 9", "faction", "Shorty", True, False),
        ("Precinct 9", "culprit", "Cashier", True, False),
        ("Precinct 9", "notebook", "Rusty", False, False),
        ("Apples", "name", "Crowbar", False, False),
        ("Docks", "name", "Raven", False, True),
    }


def test_the_order_of_two_leads_does_not_tell_a_player_which_row_came_first():
    lie, truth = "Docks\tRaven\tname\tMary Snow\tfalse", "Docks\tRaven\tname\tHelen Carter\ttrue"
    first, second = (read(changed(lie, both)).world for both in (f"{lie}\n{truth}", f"{truth}\n{lie}"))
    assert view_of(first, "Docks") == view_of(second, "Docks")


def test_the_russian_example_is_the_same_game_in_any_encoding():
    with translation.override("ru"):
        sheets, book = example(), workbook(filled=True)
    assert facts(stacked(sheets, ";").encode("cp1251")) == facts(book)
    russian, english = read(book).world, read(TEXT).world
    for shape in (
        lambda world: [(each.kind, each.coins) for each in world.factions.values()],
        lambda world: [(each.class_, each.free, each.alive) for each in world.characters.values()],
        lambda world: [(each.offence, len(each.culprits), each.notebook) for each in world.crimes],
        lambda world: sorted((each.what, each.confirmed, each.lie) for each in world.leads),
        lambda world: [len(each.hiders) for each in world.notebooks.values()],
    ):
        assert shape(russian) == shape(english)


def padded(rows):
    width = max(map(len, rows))
    return [[*row, *[""] * (width - len(row))] for row in rows]


def side_by_side():
    tables = [padded([[name], *rows]) for name, rows in example().items()]
    lines = zip_longest(*tables)
    return as_text(
        [c for row, t in zip(line, tables, strict=True) for c in (*(row or [""] * len(t[0])), "")]
        for line in lines
    )


def a_sheet_for_each_faction():
    sheets = example()
    lists = [sheets.pop(name) for name in ("Characters", "Sponsors", "Leads")]
    for name in ("Apples", "Docks", "Precinct 9"):
        tables = ([header[1:], *(row[1:] for row in rows if row[0] == name), []] for header, *rows in lists)
        sheets[name] = [row for table in tables for row in table]
    return xlsx(sheets)


def merged():
    sheets = example()
    sheets["Factions"][1][2] = 120.0
    sheets["Notebooks"][1][0] = 1
    sheets["Crimes"][2][4] = True
    return xlsx(sheets, {"Characters": ["A2:A3", "A4:A6"], "Leads": ["A2:A3"]})


LAYOUTS = {
    "a workbook": [xlsx(example())],
    "sheets without names": [xlsx({f"Sheet{n}": rows for n, rows in enumerate(example().values())})],
    "a file for each table": [as_text(rows, ",") for rows in example().values()],
    "semicolons and no titles": [stacked(example(), ";", titles=False)],
    "no gaps": [as_text(row for rows in example().values() for row in rows)],
    "a gap after every row": [TEXT.replace("\n", "\n\t\t\n")],
    "a forum's code block": [f"```\n{TEXT.strip()}\n```"],
    "a margin": ["\n\n\t" + TEXT.replace("\n", "\n\t")],
    "capitals and colons": [changed("Faction\tKind\tCoins", "FACTION:\t kind \tCoins (now)")],
    "decimals": [changed("\t120\t", "\t120.0\t", changed("1\tRaven", "1,0\tRaven"))],
    "blank repeated cells": [changed("Apples\tOwl", "\tOwl", changed("Docks\tShorty", "\tShorty"))],
    "a faction as a subheading": [changed("Docks\tCrowbar", "Docks\n\tCrowbar")],
    "a dash for nothing": [changed("notebook\t\t", "notebook\t—\t")],
    "a repeated header": [changed("Docks\tShorty", "Faction\tCode\tReal name\tClass\tStatus\nDocks\tShorty")],
    "a total and a remark": [changed("Soichiro", "Soichiro\nTotal\t\t245\n\nAs of turn 7")],
    "unticked boxes": [changed("Value\tStatus", "Value\tStatus\tConfirmed\tTrue") + "\t\t\t\t\tFALSE\tFALSE"],
    "numbered culprits": [
        changed(
            "Culprits\tNotebook",
            "Culprit 1\tNotebook\tCulprit 2",
            changed("Crowbar, Shorty", "Crowbar\t\tShorty"),
        )
    ],
    "another spelling of a code": [changed("Shorty\tPrecinct 9", "shorty\tprecinct-9")],
    "merged cells and real numbers": [merged()],
    "side by side": [side_by_side()],
    "a sheet for each faction": [a_sheet_for_each_faction()],
}


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_a_spreadsheets_habits_change_nothing(files):
    assert facts(*files) == facts(TEXT)


@pytest.mark.parametrize("seed", range(10))
def test_tables_columns_and_rows_may_come_in_any_order(seed):
    def shuffled(items):
        return rng.sample(list(items), len(items))

    rng, sheets = Random(seed), {}
    for name, rows in shuffled(example().items()):
        header, *rest = zip(*shuffled(list(zip(*padded(rows), strict=True))), strict=True)
        sheets[name] = [header, *shuffled(rest)]
    assert facts(stacked(sheets, titles=seed % 2)) == facts(TEXT)


def test_one_table_of_people_can_say_it_all():
    world = read(
        "Фракция;Тип;Деньги;Спонсоры\nКира;секта;0;2\nКлан;мафия;1 500;0\n"
        "Чей;Кличка;Класс;Статус;У кого;Тетрадь\n"
        "Кира;А;Аналитик (глава);;;да\n;Б;;в плену;Клан\nКлан;В;бандит\n"
    ).world
    assert [(each.faction, each.class_, each.holder) for each in world.characters.values()] == [
        ("Кира", "analyst", None),
        ("Кира", "analyst", "Клан"),
        ("Клан", "bandit", None),
    ]
    assert [each.carrier for each in world.notebooks.values()] == ["А"]
    assert [(each.coins, len(world.sponsors_of(name))) for name, each in world.factions.items()] == [
        (0, 2),
        (1500, 0),
    ]


@pytest.mark.parametrize("lead", ["Banker\tsponsor\tApples", "Apples\tsponsor\tBanker"])
def test_a_lead_on_a_sponsor_reads_either_way_round(lead):
    leads = read(f"{TEXT}Docks\t{lead}\tconfirmed").world.leads
    assert [(each.about, each.value) for each in leads if each.what == "sponsor"] == [("Apples", "Banker")]


BAD = [
    ("Wolfe\tfighter", "Wolfe\tfighter\n\nExtras\n\tCook", "Row 17: Faction is empty."),
    ("\tsect\t", "\tcult\t", "Row 3: Kind is 'cult', but must be one of these: sect, mafia, police."),
    ("\t85\t", "\t8.5\t", "Row 4: Coins is '8.5', but must be a whole number from 0 to 1000000."),
    ("\t85\t", "\t#REF!\t", "Row 4: Coins is a formula that has failed or has no saved value."),
    ("Soichiro", "Soichiro\ndocks\tsect\t1", "Row 6: Another faction is already called Docks."),
    ("Soichiro", "Soichiro\nGhosts\tsect\t1", "Row 6: Ghosts must start with somebody free."),
    ("Soichiro", "Soichiro\tand more", "Row 5: more cells than the header has"),
    ("Carter\tfollower", "Carter\twizard", "Row 9: Class is 'wizard', but must be one of these: gopokid,"),
    ("Apples\tOwl", "Pears\tOwl", "Row 10: Faction is 'Pears', but must be one of these: Apples, Docks,"),
    ("\tOwl\t", "\traven\t", "Row 10: Raven is already in use."),
    ("\tOwl\t", "\t\t", "Row 10: Code is empty."),
    ("\tOwl\t", f"\t{'o' * 81}\t", "Row 10: Code is longer than 80 characters."),
    ("Mark Stone", "Helen Carter", "Row 10: Helen Carter is already in use."),
    ("Apples\tBanker", "Apples\tOwI", "Row 18: OwI could be mistaken for Owl."),
    ("\tanalyst", "\tanalyst\tcaptive", "Row 10: he is captive, but no row says who holds him."),
    ("1\tRaven", "1\tShorty", "Row 24: Shorty is dead or captive, and cannot keep a notebook."),
    ("Crowbar, Rusty", "Crowbar, Owl", "Row 25: Owl is captive or of another faction"),
    ("2\t\tCrowbar", "1\t\tCrowbar", "Row 25: 1 is already in use."),
    ("Shorty\tPrecinct 9", "Shorty\tDocks", "Row 29: A faction cannot hold its own member captive."),
    ("Shorty\tPrecinct 9", "Major\tDocks", "Row 29: Precinct 9 must start with somebody free."),
    (
        "Shorty\tPrecinct 9",
        "Shorty\tApples\nShorty\tPrecinct 9",
        "Row 30: another row says that he is held by Apples.",
    ),
    ("Raven\tyes", "Raven\tyes\n3\tmurder\tCook\tCrow", "Row 35: The table of characters has no Crow."),
    ("Raven\tyes", "Raven\tyes\n3\tneutralising\tCook\tOwl", "Row 35: The table of sponsors has no Cook."),
    ("Crowbar\tconfirmed", "Owl\tconfirmed", "Row 38: This lead is marked as confirmed, but by the other"),
    ("Crowbar\tconfirmed", "Crowbar\tconfirmed?", "Row 38: Status is 'confirmed?', but must be one of"),
    ("notebook\t\t", "notebook\tRaven\t", "Row 39: Value must be empty for such a lead."),
    (
        "Victor Hale\ttrue",
        "Viktor Hale\ttrue",
        "Row 40: This lead is marked as true, but by the other tables it is false",
    ),
    ("Mary Snow", "Helen Carter", "Row 41: This lead is marked as false, but by the other tables it is true"),
    (
        "About\tWhat",
        "About\tWat",
        "Row 37: This looks like the header of the table “leads”, but it has no column for what.",
    ),
    ("Faction\tSponsor", "Faction\tSponsor\tCode", "Row 17: The columns “Sponsor” and “Code” mean the same."),
    ("Kind\tCoins", "Kind\tCash", "There is no table of factions."),
]


@pytest.mark.parametrize(("old", "new", "message"), BAD, ids=[each[2][:50] for each in BAD])
def test_a_bad_row_is_named_with_its_cause_and_no_other_is_blamed_for_it(old, new, message):
    faults = texts(read(changed(old, new)).findings.faults)
    assert faults[0].startswith(message)
    assert len(faults) == (2 if "no table" in message else 1), faults


def test_every_bad_row_is_named_at_once_under_its_sheet():
    sheets = example()
    sheets["Characters"][2][3], sheets["Sponsors"][3][1], sheets["Leads"][1][3] = "owl", "Banker", "Major"
    faults = read(xlsx(sheets)).findings.faults
    assert sorted(each.place for each in faults) == [("Characters", 3), ("Leads", 2), ("Sponsors", 4)]


def test_whatever_is_passed_over_or_assumed_is_said():
    sheets = example() | {
        "Log": [["Turn", "Faction", "Order"], ["1", "Docks", "rob"]],
        "Ideas": [["dragons"]],
    }
    people = sheets["Characters"]
    people[0].append("Age")
    people[1] += ["", "31", "a liar"]
    people[2][0] = ""
    people += [["Docks", "Ghost", "", "bandit", "dead"], [], ["ask Mello"]]
    found = read(xlsx(sheets))
    assert found.findings.faults == []
    assert dict(by_sheet(found.findings.notes)) == {
        "Characters": [
            "Rows in which a blank “Faction” is taken from above: 3.",
            "Rows that are not read: 10.",
            "Rows of the dead who are left out, since no crime or lead names them: 8.",
            "Row 1: Columns that are not used: “Age”, “a liar”.",
        ],
        "Ideas": ["No table was found here."],
        "Log": ["No table was found here."],
    }


def crowd(number, factions):
    rows = [["Faction", "Kind", "Coins"], *([f"f{n}", "sect", 0] for n in range(factions))]
    return as_text(
        [
            *rows,
            ["Faction", "Code", "Class"],
            *([f"f{n % factions}", f"c{n}", "bandit"] for n in range(number)),
        ]
    )


def test_a_position_is_read_at_its_limit_and_refused_past_it_or_past_a_games():
    assert len(facts(crowd(MAX_STEPS - 20, 20))[1]) == MAX_STEPS - 20
    for text, most in (
        (crowd(MAX_STEPS - 19, 20), MAX_STEPS),
        (crowd(2 * MAX_CHARACTERS + 1, 2), MAX_CHARACTERS),
    ):
        (fault,) = texts(read(text).findings.faults)
        assert str(most) in fault


CELLS = sorted(
    {cell for rows in example().values() for row in rows for cell in row} | {"-", "#", "\u200b", "\n", "'"}
)


@settings(deadline=None)
@given(st.lists(st.tuples(st.integers(0, 200), st.sampled_from(CELLS) | st.text(max_size=90)), max_size=6))
def test_any_cells_give_a_preview_or_a_refusal(changes):
    cells = TEXT.split("\t")
    for place, cell in changes:
        cells[place % len(cells)] = cell
    try:
        found = read("\t".join(cells).encode(errors="replace"))
    except BadFile:
        return
    assert found.findings.faults or all(found.world.free(name) for name in found.world.factions)
