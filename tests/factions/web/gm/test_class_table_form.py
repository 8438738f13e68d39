"""The class table on the pages of a new game and of its settings."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from factions.class_table import class_table_in
from factions.rules.amendments import amendable
from factions.rules.world import Settings
from factions.web.gm.settings import default_settings
from gm.contract.limits import MAX_BYTES
from gm.models import Game
from tests.support.cast import CLAN, everything, house_settings
from tests.support.factions.house_table import PLAIN, RUSSIAN
from tests.support.junk import try_junk
from tests.support.workbooks import xlsx

NEW = "/new/death-note/"
DEARER = RUSSIAN.replace(";45;", ";55;")
CHANGE = "bandit: price 45 → 55"


def dearer():
    table = house_settings()["classes"]
    table["bandit"]["price"] = 55
    return table


def upload(content):
    return {"rules-file": SimpleUploadedFile("классы.csv", content)}


def paste(text):
    return {"rules-pasted": text}


def form(cast):
    return cast.gm.get(f"{cast.url}settings/").form()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_game_is_made_with_an_uploaded_table_and_its_gm_is_told_what_was_read(cast, encoding):
    page = cast.gm.get(NEW).form().send(title="Snow", **upload(DEARER.encode(encoding)))
    assert Game.objects.get(title="Snow").settings["classes"] == dearer()
    assert "What differs: gopokid: price 40 → 20" in page.text
    assert "bandit: price 60 → 55" in page.text


def test_a_table_is_found_among_a_workbooks_sheets(cast):
    rows = [
        [int(cell) if cell.isdigit() else cell for cell in line.split(";")] for line in DEARER.splitlines()
    ]
    form(cast).send(**upload(xlsx({"Люди": [["код", "класс"]], "Классы": rows})))
    assert cast.game.settings["classes"] == dearer()


def test_pasted_cells_can_be_read_first_then_changed_then_saved(cast):
    cells = DEARER.partition(";;;;;;;\n;;;;;;;\n")[2].replace(";", "\t")
    before = everything()
    page = form(cast).send("1", title="Hail", **paste(cells))
    assert (page.alerts, everything()) == (0, before)
    assert CHANGE in page.text
    page.form().send(**{"rules-bandit_force": 9})
    expected = dearer()
    expected["bandit"]["force"] = 9
    assert (cast.game.title, cast.game.settings["classes"]) == ("Hail", expected)


def test_a_table_can_be_read_before_the_game_has_a_name_and_outlives_that_error(cast):
    for press, faults in (("1", set()), (None, {"title"})):
        page = cast.gm.get(NEW).form().send(press, **upload(DEARER.encode()))
        assert (page.faults, page.form()["rules-bandit_price"]) == (faults, "55")
    assert Game.objects.count() == 1


@pytest.mark.parametrize(
    ("text", "content", "field", "message"),
    [
        (f"\n{PLAIN}".replace(",45,", ",<i>,"), None, "pasted", "Row 6: price is '<i>', but must be"),
        ("", PLAIN.replace("bandit", "Боец").encode("cp1251"), "file", "Row 6: fighter is already in row 5."),
        ("", b"PK\x03\x04" + bytes(100), "file", "save it as .xlsx or CSV"),
        ("", b"", "file", "The file is empty."),
        ("", b"#" * (MAX_BYTES + 1), "file", "the limit is 1 MB"),
        (PLAIN, PLAIN.encode(), "file", "both a pasted table and a file"),
    ],
    ids=["pasted", "uploaded", "xlsx", "empty", "huge", "both"],
)
def test_a_bad_table_gets_its_cause_changes_nothing_and_loses_nothing(cast, text, content, field, message):
    typed = {"title": "Hail", "rules-bandit_force": "9", **paste(text.replace("\n", "\r\n"))}
    sent = form(cast)
    before = everything()
    page = sent.send(**typed, **({} if content is None else upload(content)))
    assert (page.faults, everything()) == ({f"rules-{field}"}, before)
    assert message in page.text
    assert {name: page.form()[name] for name in typed} == typed


def test_a_cause_is_in_the_readers_language(cast):
    cast.gm.get("/").form("/language/").send("ru")
    page = form(cast).send(**paste(PLAIN.replace(",force", ",might")))
    with translation.override("ru"):
        cause = translation.gettext("row %(row)s: the header has no column for %(terms)s")
    assert (cause % {"row": 1, "terms": "сила"})[1:] in page.text


def test_a_table_that_is_read_meets_the_same_checks_as_a_typed_one(cast):
    dear = "\n".join([PLAIN.split()[0], *(f"{row.split(',')[0]},9000,1,1,1,1" for row in PLAIN.split()[1:])])
    assert "that is open to sects or clans must cost no more." in form(cast).send(**paste(dear)).text
    assert cast.game.settings == house_settings()


def test_once_a_roster_is_bought_an_old_tab_cannot_bring_a_table_but_can_save_the_rest(cast):
    old = form(cast)
    cast.send(2, CLAN)
    assert "rules-pasted" not in form(cast).values
    page = old.send(title="Hail", **paste(DEARER))
    assert f"cannot be made: {CHANGE}." in page.text
    assert cast.game.title == "Rain"
    page.form().send()
    assert (cast.game.title, cast.game.settings) == ("Hail", house_settings())


@pytest.mark.parametrize(
    ("language", "header"), [("en", "class\tprice\t"), ("ru", "\tцена\tсила\t"), ("fa", "\tقیمت\tزور\t")]
)
def test_the_table_is_downloaded_as_it_stands_and_reads_back_the_same(cast, language, header):
    form(cast).send(**paste(DEARER))
    cast.gm.get("/").form("/language/").force(language=language)
    for url, expected in ((NEW, default_settings()["classes"]), (f"{cast.url}settings/", dearer())):
        assert "?download" in cast.gm.get(url).links
        content = cast.gm.client.get(f"{url}?download").content
        assert header in content.decode("utf-16")
        table = class_table_in(io.BytesIO(content)).table
        assert amendable(Settings(classes=table))["classes"] == expected
    assert cast.player.get(f"{cast.url}settings/?download").status == 404


def test_junk_in_the_box(cast):
    sent = form(cast)
    sent.values = {name: value for name, value in sent.values.items() if name.startswith(("csrf", "rules-"))}
    try_junk(sent, "rules-pasted", preview="1", **{"rules-pasted": PLAIN})
