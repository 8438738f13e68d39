"""What reaches whom. Each test reads every page that its reader can get to."""

from html import unescape

from gm.games import lifecycle
from gm.turns import resolving
from gm.turns.prose import save_prose
from tests.support.cast import SECRET
from tests.support.client import crawl


def players_pages(cast):
    reports = [f"{cast.api}reports/{number}/" for number in range(3)]
    tried = [f"{cast.url}turns/{number}/" for number in range(3)] + [f"{cast.url}seats/1/reports/1/"]
    tried += [cast.talk(key, seat) for key in ("1-2", "2") for seat in (1, 2, None)]
    tried += [cast.desk(2) + page for page in ("dossier/", "dossier/note/", "labels/", "request/")]
    # Marks them as seen, or the bell would change half-way through the crawl.
    cast.player.get("/notices/")
    return crawl(cast.player, "/", f"{cast.api}view/", f"{cast.api}orders/", *reports, *tried)


def found_in(pages, secrets):
    text = unescape("".join(page.html for page in pages.values()))
    return {secret for secret in secrets if secret in text}


def secrets_of(cast, faction, seat):
    world = cast.world
    people = [text for each in world.members(faction) for text in (each.code, each.name)]
    salts = cast.seat(seat).submissions.values_list("salt", flat=True)
    return {*people, *world.sponsors_of(faction), *salts}


def rival_attacks(cast):
    cast.order(2, {"do": "attack", "by": cast.codes("bandit", "Docks"), "target": "Whispered Target"})
    return {"Whispered Target"}


def rival_scribbles(cast):
    """What he keeps to himself, for good."""
    desk = cast.desk(2)
    cast.rival.get(f"{desk}dossier/note/").form().send(text="A rival's note")
    cast.rival.get(f"{desk}dossier/hearsay/").form().send(code="Heard Of", source="A little bird")
    cast.rival.get(f"{desk}labels/").form().send(label_0="A rival's label")
    return {"A rival's note", "Heard Of", "A little bird", "A rival's label"}


def rival_tells_the_gm(cast):
    cast.rival.get(f"{cast.desk(2)}request/").form().send(text="A rival's request")
    cast.rival.get(cast.talk("2", 2)).form().send(text="A rival's message")
    return {"A rival's request", "A rival's message"}


def test_notes_stay_with_their_writer_and_words_to_the_gm_with_those_two_even_when_finalised(playing):
    private, to_gm = rival_scribbles(playing), rival_tells_the_gm(playing)
    assert found_in(crawl(playing.rival, "/"), private | to_gm) == private | to_gm
    playing.end()
    playing.publish()
    playing.finalise()
    tried = [
        playing.desk(2) + page for page in ("", "dossier/", "dossier/?text=", "dossier/note/", "labels/")
    ]
    assert found_in(crawl(playing.gm, "/", *tried), private | to_gm) == to_gm
    assert found_in(players_pages(playing), private | to_gm) == set()


def test_the_gms_note_and_answer_stay_with_their_reader_even_when_finalised(playing):
    words = {"2": "Forrivalonly", "answer-2": "Yesrival", "1": "Forplayeronly"}
    playing.end()
    save_prose(playing.game, 1, words, playing.gm.user)
    playing.publish()
    playing.finalise()
    for person, own in ((playing.player, {"Forplayeronly"}), (playing.gm, set(words.values()))):
        review = f"{playing.url}turns/1/"
        parts = {part: person.get(f"{review}?part={part}") for part in "12"}
        for pages in (parts, {review: person.get(review)}):
            assert found_in(pages, set(words.values())) == own


def test_no_secret_of_a_rival_reaches_a_player_until_the_game_is_finalised(playing):
    secrets = rival_attacks(playing) | secrets_of(playing, "Docks", 2) | {SECRET}
    own = secrets_of(playing, "Apples", 1)
    for step in (lambda: None, playing.close, playing.publish, playing.end, playing.publish):
        step()
        assert found_in(players_pages(playing), secrets | own) == own
    playing.finalise()
    assert found_in(players_pages(playing), secrets) == secrets


def test_a_player_reads_the_same_bytes_whatever_roster_his_rival_has_bought(cast):
    cast.found()
    before = {url: page.stable for url, page in players_pages(cast).items()}
    cast.send(2, {"name": "Docks", "kind": "mafia", "roster": {"gopokid": 9}}, ready=True)
    after = players_pages(cast)
    assert {url: page.stable for url, page in after.items()} == before
    assert found_in(after, {"Docks", cast.invitation(), cast.saved(2).salt}) == {"Docks"}


def test_a_draft_changes_no_page_of_a_player_even_if_it_kills_founds_a_sect_and_ends_the_game(
    playing, lost_tasks
):
    playing.discard_notebook()
    victim = playing.codes("analyst")[0]
    playing.order(2, {"do": "attack", "by": playing.codes("bandit", "Docks"), "target": victim})
    lost_tasks()
    playing.close()
    closed = {url: page.stable for url, page in players_pages(playing).items()}
    playing.end([2])
    resolving.advance(playing.turn.pk)
    draft = playing.turn.draft()
    assert len(draft.standings) == 3
    assert any(each["fate"] for each in draft.snapshot["characters"])
    assert {url: page.stable for url, page in players_pages(playing).items()} == closed


def test_the_draft_of_the_set_up_changes_no_page_of_a_player(cast):
    cast.found()
    lifecycle.start(cast.game, cast.gm.user)
    closed = {url: page.stable for url, page in players_pages(cast).items()}
    resolving.advance(cast.turn.pk)
    assert cast.turn.status == "review"
    assert {url: page.stable for url, page in players_pages(cast).items()} == closed


def test_the_gm_sees_no_salt_until_the_turn_closes_and_the_secret_only_in_an_export(playing):
    orders, salt = rival_attacks(playing), playing.saved(2).salt
    starts = ("/", f"{playing.url}turns/1/", f"{playing.url}seats/2/receipts/1/", f"{playing.api}orders/")
    for step, known in ((lambda: None, orders), (playing.close, orders | {salt})):
        step()
        pages = crawl(playing.gm, *starts)
        export = {"": pages.pop(f"{playing.url}export/")}
        assert found_in(pages, orders | {salt, SECRET}) == known
        assert found_in(export, orders | {salt, SECRET}) == known | {SECRET}


def test_the_gms_own_pages_show_no_order_of_an_open_turn_so_he_reads_one_only_on_purpose(playing):
    orders = rival_attacks(playing)
    pages = {url: playing.gm.get(url) for url in ("/", playing.url, playing.overview, f"{playing.url}log/")}
    assert found_in(pages, orders) == set()


def test_the_gm_sees_no_salt_during_the_set_up(cast):
    cast.found()
    salts = {cast.saved(seat).salt for seat in (1, 2)}
    assert found_in(crawl(cast.gm, "/", f"{cast.url}turns/0/"), salts | {"Apples"}) == {"Apples"}


def test_the_gm_reviews_each_report_exactly_as_its_reader_gets_it(playing):
    playing.order(1, {"do": "rob", "by": playing.codes("follower"), "notebook": True})
    playing.close()
    review = " ".join(playing.gm.get(f"{playing.url}turns/1/").html.split())
    playing.publish()
    page = playing.player.get(f"{playing.url}seats/1/reports/1/").html
    report = " ".join(page.split("data-report>")[1].split("</article>")[0].split())
    assert playing.codes("follower")[0] in unescape(report)
    assert report in review


def test_pages_are_kept_out_of_shared_caches(playing):
    for url in (playing.desk(), f"{playing.api}view/"):
        assert "private" in playing.player.get(url).response["Cache-Control"]
