"""The page on which a game is moved in, and the game that comes of it."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from factions.moving_in.example import example
from factions.moving_in.tables import known_headings
from gm.archive import exporting, importing
from gm.archive.verify.checking import verify
from gm.contract.limits import MAX_BYTES, MAX_FILES, MAX_RULINGS
from gm.files.tables import read_sheets
from gm.games import seating
from gm.games.through_gm import seat_through_gm
from tests.support.cast import CLAN, everything
from tests.support.factions.house_table import PLAIN
from tests.support.junk import MARKUP, runs_markup, try_junk
from tests.support.workbooks import as_text, stacked, xlsx

TEXT = stacked(example())
RICHER = TEXT.replace("\t120\t", "\t500\t")


@pytest.fixture
def empty(cast):
    cast.game.seats.update(user=None)
    return cast


def form(cast):
    return cast.gm.get(f"{cast.overview}move-in/").form()


def check(cast, text=TEXT):
    return form(cast).send(pasted=text)


def mark(page):
    return dict(page.form().buttons).get("confirm")


def confirm(page, **typed):
    return page.form().send(mark(page), **typed)


def players(cast):
    return [(seat.title, seat.player, seat.through_gm, seat.bot) for seat in cast.game.seats.all()]


def test_from_the_lobby_to_a_running_game_that_verifies_and_moves_on(empty):
    assert f"{empty.overview}move-in/" in empty.gm.get(empty.url).links
    before = everything()
    page = check(empty, TEXT.replace("\tMello", "").replace("Soichiro", "bot"))
    assert (page.alerts, everything()) == (0, before)
    assert "Apples Light, through you Kira sect · 120 coins" in page.text
    assert "The real name of Raven is Mary Snow. a lie" in page.text
    review = confirm(page)
    assert "The game is moved in: Apples, Docks, Precinct 9." in review.text
    assert empty.turn.drafts.count() == 1
    empty.publish()
    assert players(empty) == [
        ("Apples", "Light", True, False),
        ("Docks", "Docks", True, False),
        ("Precinct 9", "", False, True),
    ]
    world = empty.world
    assert list(world.characters) == ["Raven", "Owl", "Crowbar", "Shorty", "Rusty", "Major"]
    assert (list(world.sponsors), list(world.notebooks)) == (["Banker", "Jeweller", "Mayor"], ["1", "2"])
    empty.order(1, {"do": "write", "by": ["Raven"], "name": "Irene Wolfe"})
    empty.play()
    assert not empty.world.characters["Major"].alive
    empty.end()
    empty.publish()
    assert "The game is moved in" in empty.gm.get(f"{empty.url}replay/0/").text
    file = exporting.whole_file(empty.game)
    assert verify(file).proved
    assert importing.check_file(file).title == "Rain"


def test_a_player_keeps_his_seat_and_is_told_only_of_his_own_faction(cast):
    cast.send(2, CLAN)
    confirm(check(cast, TEXT.replace("Light", "player").replace("\tMello", "")))
    cast.publish()
    assert [each[:3] for each in players(cast)] == [
        ("Apples", "player", False),
        ("Docks", "rival", False),
        ("Precinct 9", "Soichiro", True),
    ]
    pages = [
        cast.rival.get(f"{cast.url}{path}").text
        for path in ("seats/2/reports/0/", "seats/2/receipts/0/", "log/")
    ]
    seen = " ".join(
        [
            *pages,
            *(
                cast.rival.get(cast.desk(2) + path).text
                for path in ("", "dossier/", "dossier/?text=", "ledger/")
            ),
        ]
    )
    assert all(each in seen for each in ("Crowbar", "Jeweller", "Mary Snow", "moved this faction in"))
    assert [each for each in ("Owl", "Helen", "Banker", "Major", "Cashier", "a lie") if each in seen] == []
    assert "×" not in pages[1]


def test_a_player_is_never_given_a_faction_by_guesswork(cast):
    cast.send(2, CLAN)
    page = check(cast, TEXT.replace("Soichiro", "GM").replace("Light", "player"))
    assert "rival has joined, but no faction is his" in page.text
    assert "Row 5: gm is in this game already." in page.text
    assert mark(page) is None


def test_a_nickname_that_the_tables_leave_out_is_named_before_its_seat_goes(empty):
    for number, nickname in ((1, "Mello"), (2, "Near")):
        seat_through_gm(empty.seat(number), empty.gm.user, nickname)
    page = check(empty)
    assert ("Near is named as no" in page.text, "Mello is named as no" in page.text) == (True, False)
    confirm(page)
    assert [seat.player for seat in empty.game.seats.all()] == ["Mello", "Light", "Soichiro"]


def test_a_link_that_was_sent_for_an_empty_seat_does_not_lead_into_a_faction(empty):
    token = empty.invitation(1).split("/")[-2]
    assert seating.invited_seat(token)
    confirm(check(empty))
    assert seating.invited_seat(token) is None


def test_confirming_twice_does_it_once_even_after_publishing(empty):
    page = check(empty)
    confirm(page)
    once = everything()
    assert (confirm(page).alerts, everything()) == (0, once)
    empty.publish()
    published = everything()
    assert "already started" in confirm(page).text
    assert everything() == published


def test_an_old_tab_or_an_edit_after_the_preview_is_shown_again_first(empty):
    old = check(empty, RICHER)
    edited = confirm(check(empty), pasted=RICHER)
    assert ("changed since the preview" in edited.text, empty.game.in_lobby) == (True, True)
    confirm(check(empty))
    before = everything()
    again = confirm(old)
    assert everything() == before
    assert "take the place of those that you moved in before" in again.text
    confirm(again)
    empty.publish()
    assert (empty.world.factions["Apples"].coins, len(empty.world.characters)) == (500, 6)


def test_corrected_tables_replace_the_first_and_later_rulings_still_hold(empty):
    confirm(check(empty))
    empty.rule("coins", faction="Apples", how="give", coins=5)
    confirm(check(empty, RICHER.replace("Docks", "Wharf").replace("Light", "Kira")))
    empty.publish()
    assert [each[:2] for each in players(empty)] == [
        ("Apples", "Kira"),
        ("Wharf", "Mello"),
        ("Precinct 9", "Soichiro"),
    ]
    assert empty.world.factions["Apples"].coins == 505
    assert verify(exporting.whole_file(empty.game)).fault is None


def test_a_position_sent_to_the_api_replaces_the_earlier_one_too(empty):
    confirm(check(empty))
    (position,) = empty.turn.draft().inputs["rulings"]
    position["steps"][0]["coins"] = 7
    body, headers = {"draft": 1, "content": position, "reason": "Why"}, {"X-CSRFToken": empty.gm.token()}
    empty.gm.client.post(f"{empty.api}turns/0/rulings/", body, "application/json", headers=headers)
    assert empty.turn.draft().inputs["rulings"] == [position]


def test_a_set_up_that_is_taken_back_takes_new_tables_for_the_same_factions(empty):
    confirm(check(empty))
    empty.publish()
    empty.take_back()
    before = everything()
    assert "must stay the same" in confirm(check(empty, TEXT.replace("Docks", "Wharf"))).text
    assert everything() == before
    confirm(check(empty, RICHER))
    empty.publish()
    assert empty.world.factions["Apples"].coins == 500


def test_a_game_that_publishes_by_itself_opens_with_the_position(empty):
    empty.change(auto_publish=True)
    page = check(empty)
    assert "turn 1 opens at once" in page.text
    confirm(page)
    assert (empty.turn.number, empty.world.notebooks["1"].carrier) == (1, "Raven")


def test_more_rows_than_a_turn_has_rulings(empty):
    leads = [["Docks", f"Stranger {number}", "suspect"] for number in range(MAX_RULINGS)]
    confirm(check(empty, TEXT + as_text(leads)))
    empty.publish()
    assert len(empty.world.leads) == MAX_RULINGS + 5


def upload(cast, files, **typed):
    return form(cast).force(chosen=[SimpleUploadedFile(name, raw) for name, raw in files.items()], **typed)


def test_files_and_pasted_text_are_read_together_and_kept_for_confirming(empty):
    sheets = example()
    pasted, leads = as_text(sheets.pop("Factions")), as_text(sheets.pop("Leads"), ";").encode("cp1251")
    files = {"игра.xlsx": xlsx(sheets), "зацепки.csv": leads}
    page = upload(empty, files, pasted=pasted.replace("sect", "cult"))
    assert "Pasted text Row 2: Kind is 'cult'" in page.text
    assert "Go on using игра.xlsx, зацепки.csv" in page.text
    assert "Raven" not in page.form().send(pasted=pasted, keep=False).text
    confirm(page.form().send(pasted=pasted))
    empty.publish()
    assert (len(empty.world.characters), len(empty.world.leads)) == (6, 5)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.xlsx": b"PK\x03\x04"}, "a.xlsx: This file is damaged"),
        ({"a.csv": b""}, "a.csv: The file is empty."),
        ({f"{n}.csv": b"a" * (MAX_BYTES // 2) for n in range(3)}, "the limit is 1 MB"),
        ({f"{n}.csv": b"a\n" * 3000 for n in range(2)}, "1.csv: There are too many filled rows"),
        ({f"{n}.csv": b"a" for n in range(MAX_FILES + 1)}, f"at most {MAX_FILES} files"),
    ],
    ids=["damaged", "empty", "large together", "long together", "many"],
)
def test_a_bad_file_is_named_and_the_pasted_text_stays(empty, files, message):
    page = upload(empty, files, pasted=TEXT)
    assert message in page.text
    assert (page.form()["pasted"], mark(page)) == (TEXT, None)


@pytest.mark.parametrize(("language", "first"), [("en", "Faction"), ("ru", "Группировка")])
def test_the_template_is_the_examples_headers_and_the_example_can_be_moved_in(empty, language, first):
    empty.gm.get("/").form("/language/").force(language=language)
    blank, filled = (
        empty.gm.client.get(f"{empty.overview}move-in/?download={each}").content
        for each in ("template", "example")
    )
    headers, tables = (
        [sheet.rows for sheet in read_sheets(BytesIO(each), known_headings)] for each in (blank, filled)
    )
    assert headers == [rows[:1] for rows in tables]
    assert headers[0][0].cells[0] == first
    confirm(upload(empty, {"example.xlsx": filled}))
    assert len(empty.turn.draft().snapshot["characters"]) == 6


def test_a_users_text_stays_text(empty):
    marked = TEXT
    for word in ("Docks", "Crowbar", "Mello", "Mary Snow"):
        marked = marked.replace(word, f"{word}{MARKUP}")
    page = check(empty, marked.replace("\tStatus", f"\tStatus\t!{MARKUP}"))
    assert f"Mello{MARKUP}" in page.text
    bad = upload(empty, {"<script>.csv": marked.replace("sect", f"!{MARKUP}").encode()})
    assert not any(map(runs_markup, (page, bad, confirm(page))))
    assert empty.turn.draft()


def test_junk(empty):
    page = upload(empty, {"a.csv": TEXT.encode()})
    try_junk(page.form(), confirm=mark(page))


def test_people_are_of_the_games_own_classes(empty):
    table = PLAIN.replace("bandit", "Smuggler (old)")
    empty.gm.get(f"{empty.url}settings/").form().send(**{"rules-pasted": table})
    assert "analyst, Smuggler (old)" in check(empty).text
    confirm(check(empty, TEXT.replace("bandit", "smuggler (OLD)")))
    empty.publish()
    assert empty.codes("Smuggler (old)", "Docks") == ["Crowbar", "Rusty"]
