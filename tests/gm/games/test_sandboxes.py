"""A GM's private copy of his game."""

import pytest
from django.core.management import CommandError, call_command

from factions import store
from factions.models import Note
from gm.archive import exporting
from gm.contract.limits import MAX_SANDBOXES
from gm.games import co_gms, lifecycle, sandboxes, seating
from gm.models import Game, Invitation, Notice, Turn
from gm.registry import kind_of
from gm.turns import clock, closing, publishing, rulings
from gm.turns.locking import Conflict
from mafia.web.club.records import records
from tests.support.cast import SECRET, everything, twice
from tests.support.client import committing, crawl
from tests.support.mafia.by_post import at_the_vote


def copy_of(cast, number=None):
    return sandboxes.create(cast.game, number, cast.gm.user, "")


def play(game):
    """Gives the turn's record."""
    with committing():
        closing.close_now(game, Turn.current(game).number, game.gm)
    return publish(game)


def publish(game):
    turn = game.turns.exclude(drafts=None).last()
    with committing():
        publishing.publish(game, turn.number, turn.draft().number, game.gm)
    game.refresh_from_db()
    return turn.draft()


def faces(draft):
    return [event["data"]["faces"] for event in draft.log if event["code"] == "roll"]


def test_one_click_makes_one_sandbox_and_each_of_its_pages_is_marked(playing):
    real = exporting.whole(playing.game, private=True).turns[0]
    desk = twice(playing.gm.get(playing.url).form("sandboxes/"))
    game = Game.objects.get(mode_key="sandbox")
    assert (desk.url, game.title) == (game.get_absolute_url(), "Sandbox: Rain")
    assert store.load(game) == playing.world
    assert exporting.whole(playing.game, private=True).turns[0] == real
    pages = {url: page for url, page in crawl(playing.gm, desk.url).items() if f"/{game.slug}/" in url}
    assert len(pages) > 20
    assert [url for url, page in pages.items() if page.status != 200] == []
    unmarked = [url for url, page in pages.items() if "Only you see this copy" not in page.html]
    assert [url for url in unmarked if "download" not in url] == []
    assert [person.get(desk.url).status for person in (playing.player, playing.rival)] == [404, 404]


def test_a_past_turn_is_played_again_with_its_orders_and_other_dice(playing):
    before = playing.world
    playing.order(2, {"do": "rob", "by": playing.codes("bandit", "Docks")}, ready=True)
    playing.order(1, {"do": "gather", "by": playing.codes("analyst")})
    playing.play()
    real = playing.game.turns.get(number=1).draft()
    playing.discard_notebook()
    playing.play()
    game = copy_of(playing, 1)
    assert (store.load(game), game.seats.count(), playing.game.seats.count()) == (before, 2, 3)
    assert not any(each.ready for each in Turn.current(game).latest_submissions().values())
    again = play(game)
    assert faces(again) != faces(real)
    assert sum(map(len, faces(again))) > 6


def test_it_holds_no_secret_salt_note_or_talk_of_the_real_game(playing):
    Note.objects.create(seat=playing.seat(1), kind="note", text="My own suspicion")
    playing.game.messages.create(thread="1-2", number=1, turn=1, text="Between us")
    playing.order(1)
    playing.close()
    hidden = [SECRET, "My own suspicion", "Between us", playing.saved().salt, "seat1turn0revision0"]
    real, copy = (exporting.whole(game, private=True).text() for game in (playing.game, copy_of(playing)))
    assert [text for text in hidden if text in real] == hidden
    assert [text for text in hidden if text in copy] == []


def test_it_tells_nobody_and_has_no_deadline_or_invitation(playing):
    notices = set(Notice.objects.all())
    game = copy_of(playing)
    Game.objects.filter(pk=game.pk).update(turn_hours=5)
    play(game)
    assert Turn.current(game).deadline is None
    assert set(Notice.objects.all()) == notices
    assert not Invitation.objects.filter(seat__game=game).exists()


@pytest.mark.parametrize(
    "act",
    [
        lambda game: exporting.download(game, game.gm),
        lambda game: co_gms.invite(game, game.gm),
        lambda game: seating.renew_invitation(game, 1, game.gm),
        lambda game: clock.extend(game, 1, 24, "key", game.gm),
        lambda game: lifecycle.finalise(game, game.gm),
    ],
)
def test_nothing_opens_it_to_others(playing, act):
    with pytest.raises(Conflict, match="for you alone"):
        act(copy_of(playing))


def test_the_command_exports_none_either(playing):
    with pytest.raises(CommandError, match="is a sandbox"):
        call_command("export_game", copy_of(playing).slug)


def test_deleting_it_leaves_nothing_and_never_touches_a_real_game(playing):
    before = everything()
    game = copy_of(playing)
    play(game)
    assert not sandboxes.delete(playing.gm.user, playing.slug)
    assert not sandboxes.delete(playing.player.user, game.slug)
    twice(playing.gm.get(game.get_absolute_url()).form("sandbox/delete/"))
    assert everything() == before


def test_a_gm_keeps_only_so_many(cast):
    for _each in range(MAX_SANDBOXES):
        copy_of(cast)
    assert "at most 5 sandboxes" in cast.gm.get(cast.url).form("sandboxes/").send().text
    assert Game.objects.count() == 1 + MAX_SANDBOXES


def test_a_copy_of_the_set_up_deals_other_codes(playing):
    game = copy_of(playing, 0)
    assert playing.gm.get(game.get_absolute_url()).form("start/").send().status == 200
    publish(game)
    world = store.load(game)
    assert world.factions.keys() == playing.world.factions.keys()
    assert world.characters.keys().isdisjoint(playing.world.characters)


def test_bots_take_the_empty_seats_of_a_game_that_has_not_begun(cast):
    cast.found()
    game = copy_of(cast)
    cast.gm.get(game.get_absolute_url()).form("start/").send()
    publish(game)
    assert (len(store.load(game).factions), cast.game.in_lobby, cast.seat(3).bot) == (3, True, False)


def test_a_mafia_game_is_copied_at_every_phase_and_enters_no_rating(db):
    party = at_the_vote()
    for number in range(party.turn.number + 1):
        game = copy_of(party, number)
        assert Turn.current(game).phase == party.game.turns.get(number=number).phase
        pages = [
            game.get_absolute_url(),
            f"{game.get_absolute_url()}round/",
            game.seats.first().get_absolute_url(),
        ]
        assert [party.gm.get(url).status for url in pages] == [200] * 3
        sandboxes.delete(party.gm.user, game.slug)
    game = copy_of(party)
    assert kind_of(game).storage.load(game) == kind_of(game).storage.load(party.game)
    with committing():
        rulings.end(game, game.turns_published, [], "Enough", game.gm)
    publish(game)
    assert (game.status, party.game.status, records(game.gm)) == ("ended", "running", [])
