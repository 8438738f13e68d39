"""The demo's game: three players, who send what a bot suggests, through the ordinary services."""

from django.utils import translation
from django.utils.translation import gettext as _

from factions import KEY, notes, store
from factions.models import Note
from factions.rules.classes import table_of
from factions.rules.game import DeathNote
from factions.rules.world import Settings, World
from gm.accounts import link_tokens
from gm.contract.rules import Json
from gm.games import bots, lifecycle, seating
from gm.games.talk import PUBLIC, Talk, thread_key
from gm.models import Game, Seat, Turn, User
from gm.turns import closing, publishing, resolving
from gm.turns.prose import save_prose
from gm.turns.submitting import Sending, submit

TURNS = 6
#: The secret and the salts of the scripted turns are fixed, so that the demo always has the same story.
SECRET = "demo-246"


#: Its GM's own, with cheap people and mild informers, so that each faction is large and still in play.
_TABLE = {
    "gopokid": (25, 1, 2, 0, 0),
    "supporter": (40, 2, 0, 3, 1),
    "follower": (50, 2, 1, 6, 0),
    "bandit": (50, 3, 6, 0, 0),
    "fighter": (45, 4, 0, 0, 0),
    "engineer": (80, 3, 0, 1, 0),
    "analyst": (80, 1, 0, 9, 1),
}
_RULES = Settings(
    classes=table_of(_TABLE), informers_from=6, informers_each_rival=False, informers_crowd=None
)
#: While any faction has fewer free characters, nobody strikes.
_STURDY = 5


def _foundings() -> dict[str, Json]:
    sect = {"roster": {"gopokid": 1, "follower": 1, "supporter": 1, "analyst": 1}, "carrier": "follower"}
    return {
        "sect": {"name": _("Children of the Apple"), "kind": "sect", **sect},
        "clan": {
            "name": _("Harbour Family"),
            "kind": "mafia",
            "roster": {"bandit": 2, "gopokid": 2, "follower": 2},
        },
        "squad": {
            "name": _("Ninth Division"),
            "kind": "police",
            "roster": {"analyst": 1, "supporter": 1, "engineer": 1},
        },
    }


def make(gm: User, language: str, turns: int = TURNS) -> Game:
    with translation.override(language):
        title, foundings = _("Rain over the Harbour"), _foundings()
    new = Game(
        gm=gm,
        kind_key=KEY,
        title=title,
        language=language,
        secret=SECRET,
        settings=DeathNote().settings(World(_RULES)),
    )
    game = lifecycle.create(new, len(foundings))
    for seat, (name, founding) in zip(game.seats.all(), foundings.items(), strict=True):
        player = User.objects.filter(key=name).first() or User.objects.create_user(name)
        _send(seating.join(seat, player), 0, founding)
    lifecycle.start(game, game.referee)
    for number in range(turns + 1):
        _play(game, number)
    game.refresh_from_db()
    # The turn left open waits for the first player alone, so that a visitor can see it through.
    for seat in game.seats.exclude(user=None)[1:]:
        _send(seat, turns + 1, bots.suggestion(seat, Turn.current(game)))
    with translation.override(language):
        _add_colour(game)
    return game


def _add_colour(game: Game) -> None:
    """Some talk, a label and some hearsay, so that those pages are not empty."""
    sect, clan, squad = game.seats.exclude(user=None)
    world = store.load(game)
    sellout = world.free(squad.title)[0].code
    said = (
        (squad, PUBLIC, _("Whoever is robbing the harbour: we know your faces. **Come quietly.**")),
        (clan, PUBLIC, _("Honest merchants wish the police a pleasant search.")),
        (clan, thread_key([1, 2]), _("A truce? As a gift: %(code)s is police.") % {"code": sellout}),
    )
    for seat, key, text in said:
        talk = Talk(game, seat.user or game.referee, seat)
        thread = talk.thread(key)
        assert thread, key
        talk.post(thread, text, form_key="demo")
    notes.hear(sect, [("faction", sellout, squad.title)], source=clan.title)
    notes.write(sect, Note.Kind.LABEL, {world.free(sect.title)[0].code: _("the boss")})


def _play(game: Game, number: int) -> None:
    if number:
        game.refresh_from_db()
        world = store.load(game)
        # So that every faction is still there for a visitor to play, however the bot is tuned.
        blows = int(all(len(world.free(name)) >= _STURDY for name in world.factions))
        for seat in game.seats.filter(out=False, npc=False):
            plan = bots.suggestion(seat, Turn.current(game))
            spared = [order for order in plan["orders"] if order["do"] in ("attack", "write")][blows:]
            _send(seat, number, plan | {"orders": [each for each in plan["orders"] if each not in spared]})
        closing.close_now(game, number, game.referee)
    resolving.advance(game.turns.get(number=number).pk)
    with translation.override(game.language):
        news = _("Rain again. The morning papers are full of things that nobody saw.")
    save_prose(game, number, {"all": news} if number == TURNS else {}, game.referee)
    publishing.publish(game, number, 1, game.referee)


def _send(seat: Seat, turn: int, content: Json) -> None:
    salt = link_tokens.digest(f"{seat.number}:{turn}")[:32]
    submit(seat, seat.user or seat.game.referee, Sending(turn, 0, content, ready=True, salt=salt))
