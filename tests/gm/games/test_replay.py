"""The replay's pages, and its public link. Who may open them when is in statuses/replay.txt."""

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gm.archive import importing
from gm.games import lifecycle
from gm.models import Game, Share, Turn
from gm.turns import publishing, resolving, rulings
from gm.turns.prose import save_prose
from tests.support.cast import CLAN, SECT, Cast, account, everything, twice
from tests.support.client import Browser, crawl
from tests.support.paths import FIXTURES


def tagged(text):
    return f"<script>{text}</script>"


def finish(cast):
    cast.end([1])
    cast.publish()
    cast.finalise()
    return f"{cast.url}replay/"


def share(cast, person=None):
    (person or cast.gm).get(f"{cast.url}replay/").form("share/").send("share")
    return Share.objects.get().link.removeprefix(settings.BASE_URL)


def rule(cast, content, reason="A reason"):
    rulings.add(cast.turn.draft(), content, reason, cast.gm.user)


def plant(cast, code, reason="A reason"):
    rule(cast, {"do": "lead", "faction": "Apples", "what": "suspect", "about": code}, reason)


def eventful():
    """Every text that people can write names itself. The notebook kills, and then founds an NPC sect."""
    cast = Cast("Account of the ")
    cast.change(title=tagged("title"))
    cast.send(1, SECT)
    cast.send(2, CLAN | {"name": tagged("clan")})
    # As its seat, dropped before the start, has left it.
    cast.game.messages.create(
        thread="all", number=1, author=account("Account of the leaver"), turn=0, text="Bye"
    )
    cast.gm.get(cast.url).form("start/").send().form("/publish/1/").send()
    cast.page("labels/").form().send(label_0="Private label")
    cast.page("dossier/note/").form().send(text="Private note")
    cast.page("dossier/hearsay/").form().send(code="Private hearsay")
    for key, text in (("all", tagged("speech")), ("1", "Private word"), ("1-2", "Private plot")):
        cast.player.get(cast.talk(key)).form().send(text=text)
    victim = cast.world.members(tagged("clan"))[0]
    cast.order(1, {"do": "write", "by": [cast.notebook.carrier], "name": victim.name})
    cast.page("request/").form().send(text="Private request")
    cast.close()
    plant(cast, tagged("ghost"), tagged("reason"))
    rule(
        cast,
        {"do": "rename", "changes": [{"what": "character", "code": victim.code, "new_code": tagged("code")}]},
    )
    prose = {"all": tagged("news"), "1": "Private aside", "answer-1": "Private answer"}
    save_prose(cast.game, 1, prose, cast.gm.user)
    cast.publish()
    carrier = cast.notebook.carrier
    guard = next(code for code in cast.codes("follower") if code != carrier)
    discard = {"do": "discard", "by": [carrier], "notebook": cast.notebook.id}
    cast.order(1, discard, {"do": "guard", "by": [guard], "target": tagged("ghost")})
    cast.play()
    rulings.end(cast.game, 3, [2], tagged("ending"), cast.gm.user)
    resolving.advance(cast.turn.pk)
    cast.publish()
    cast.finalise()
    cast.player.get(cast.talk("all")).form().send(text="Private afterthought")
    return cast


def test_the_public_pages_show_the_game_as_text_and_nothing_private_and_lead_nowhere_else(db):
    cast = eventful()
    link = share(cast)
    before = everything()
    pages = crawl(cast.anonymous, link)
    assert everything() == before
    assert len(pages) == 3 + 4 * 4
    assert {page.status for page in pages.values()} == {200}
    assert [url for page in pages.values() for url in page.links if not url.startswith(link)] == []
    assert {page.response["Referrer-Policy"] for page in pages.values()} == {"strict-origin"}
    html = "".join(page.html for page in [*pages.values(), cast.gm.get(link)])
    unsaid = ("Private ", "Account of", "<script>", cast.slug, cast.game.secret)
    assert [text for text in unsaid if text in html] == []
    shown = {
        "": "clan ending ghost",
        "1/": "clan speech news reason ghost code",
        "1/?seat=1": "speech news ghost",
        "lies/": "ghost",
        "losses/": "clan code",
    }
    for path, fields in shown.items():
        assert [each for each in fields.split() if tagged(each) not in pages[link + path].text] == [], path
    # The guard stayed at his post in the last turn.
    assert "It cost 2 orders, 2 character-turns." in pages[f"{link}lies/"].text
    assert f"The GM: {tagged('reason')}" in pages[f"{link}1/"].text
    assert "A player who left Bye" in pages[f"{link}0/"].text
    assert "was not yet in the game" in pages[f"{link}1/?seat=3"].text
    assert "Your people:" in pages[f"{link}2/?seat=3"].text

    members = f"{cast.url}replay/"
    assert f"Account of the gm: {tagged('reason')}" in cast.rival.get(f"{members}1/").text
    overview = cast.rival.get(members)
    assert "Account of the player" in overview.text and f"{cast.url}dice/" in overview.links


def test_a_turn_has_every_order_and_die_and_a_point_of_view_has_what_was_known_by_then(playing):
    playing.order(2, {"do": "rob", "by": playing.codes("bandit", "Docks")})
    playing.play()
    playing.close()
    plant(playing, "Figment")
    playing.publish()
    home = finish(playing)
    log = playing.game.turns.get(number=1).draft().log
    rolled = [event["data"]["faces"] for event in log if event["code"] == "roll"]
    rolled[:0] = [
        each["faces"] for each in next(e for e in log if e["code"] == "initiative")["data"]["factions"]
    ]
    assert playing.player.get(f"{home}1/").texts("span", "die") == [str(f) for faces in rolled for f in faces]

    early, late, rival = (playing.player.get(home + path) for path in ("1/?seat=1", "3/?seat=1", "3/?seat=2"))
    assert ["Figment" in page.text for page in (early, late, rival)] == [False, True, False]
    assert "A lie. Nobody had the code Figment." in late.text
    assert playing.codes("bandit", "Docks")[0] not in early.text
    turns = {link.removeprefix(home) for link in early.links if link.startswith(home)} - {
        "",
        "lies/",
        "losses/",
    }
    assert turns == {"1/", "1/?seat=2", *(f"{number}/?seat=1" for number in range(4))}
    for path in ("4/", f"{'9' * 30}/", "1/?seat=9", "1/?seat=x", "overview/", "truth/"):
        assert playing.player.get(home + path).status == 404


def test_the_desk_offers_the_replay_to_whoever_may_open_it(playing):
    home = f"{playing.url}replay/"
    playing.end()
    playing.publish()
    assert (home in playing.gm.get(playing.url).links, home in playing.page().links) == (True, False)
    preview = playing.gm.get(home).text
    assert "This is a preview." in preview and "Nobody won" in preview and "public link" not in preview
    playing.finalise()
    assert home in playing.page().links


def test_a_link_is_made_once_shown_again_withdrawn_and_never_the_same(playing):
    home = finish(playing)
    helper = Browser(account("helper"))
    playing.game.co_gms.add(helper.user)
    page = twice(playing.gm.get(home).form("share/"), "share")
    first = Share.objects.get().link
    path = first.removeprefix(settings.BASE_URL)
    assert first in page.html and first in playing.player.get(home).html
    assert path.split("/")[2] not in str(everything())
    assert "share/" not in playing.player.get(home).html
    russian = Browser().get(f"{path}1/").form("/language/").send("ru")
    assert (russian.url, russian.status) == (f"{path}1/", 200)
    assert page.form("share/").force(action="other").status == 400

    twice(helper.get(home).form("share/"), "withdraw")
    dead = playing.anonymous.get(path)
    assert (dead.status, dead.links) == (404, [])
    second = share(playing, helper)
    assert (playing.anonymous.get(second).status, playing.anonymous.get(path).status) == (200, 404)


def test_a_link_that_outlives_the_sites_key_still_works_and_can_be_withdrawn(playing, settings):
    home = finish(playing)
    link = share(playing)
    settings.SECRET_KEY = "another"
    page = Browser(playing.gm.user).get(home)
    assert "cannot be shown again" in page.text and Browser().get(link).status == 200
    page.form("share/").send("withdraw")
    assert Browser().get(link).status == 404


def test_the_player_of_a_game_without_a_gm_shares_it(playing):
    finish(playing)
    playing.game.seats.filter(number=2).update(user=None, bot=True)
    playing.change(gm=None, mode_key="solo")
    assert playing.anonymous.get(share(playing, playing.player)).status == 200
    assert playing.gm.get(f"{playing.url}replay/").status == 404


@pytest.fixture
def imported(db):
    """The first release's export, ended after its last turn."""
    file = importing.check_file((FIXTURES / "game-1.json").read_bytes())
    game = importing.create(file, account("importer"))
    rulings.end(game, 4, [], "Enough", game.gm)
    resolving.advance(Turn.current(game).pk)
    publishing.publish(game, 4, Turn.current(game).draft().number, game.gm)
    lifecycle.finalise(game, game.gm)
    return Game.objects.get(pk=game.pk)


def test_an_imported_game_is_marked_and_its_pages_take_no_more_queries_than_a_shorter_ones(playing, imported):
    def queries(person, home):
        counts = []
        for path in ("", "1/", "1/?seat=1", "lies/", "losses/"):
            with CaptureQueriesContext(connection) as made:
                assert person.get(home + path).status == 200
            counts.append(len(made))
        return counts

    importer, home = Browser(imported.gm), f"{imported.get_absolute_url()}replay/"
    assert "imported from a file" in importer.get(home).text
    assert queries(importer, home) == queries(playing.gm, finish(playing))
