"""The demo's game: three scripted players, each acting on his own view through the ordinary services."""

from collections.abc import Iterator

from django.utils import translation
from django.utils.translation import gettext as _

from factions import KEY, store
from factions.forms.settings import default_settings
from factions.rules.game import view_from
from factions.rules.view import Member, View
from factions.targets import suggestions
from gm import tokens
from gm.contract import Json
from gm.models import Game, Seat, User
from gm.services import closing, games, publishing, resolving, seating
from gm.services.submitting import Sending, submit

TURNS = 6
#: The secret and the salts of the scripted turns are fixed, so that the demo always has the same story.
SECRET = "demo-25"


def _foundings() -> dict[str, Json]:
    sect = {"roster": {"follower": 3, "analyst": 1}, "carrier": "follower"}
    return {
        "sect": {"name": _("Children of the Apple"), "kind": "sect", **sect},
        "clan": {"name": _("Harbour Family"), "kind": "mafia", "roster": {"bandit": 4, "analyst": 1}},
        "squad": {"name": _("Ninth Division"), "kind": "police", "roster": {"analyst": 2, "supporter": 2}},
    }


def make(gm: User, language: str) -> Game:
    with translation.override(language):
        title, foundings = _("Rain over the Harbour"), _foundings()
    new = Game(
        gm=gm, kind_key=KEY, title=title, language=language, secret=SECRET, settings=default_settings()
    )
    game = games.create(new, len(foundings))
    for seat, (name, founding) in zip(game.seats.all(), foundings.items(), strict=True):
        player = User.objects.filter(key=name).first() or User.objects.create_user(name)
        _send(seating.join(seat, player), 0, founding)
    games.start(game)
    for number in range(TURNS + 1):
        _play(game, number)
    # The turn left open waits for the first player alone, so that a visitor can see it through.
    for seat in game.seats.exclude(user=None)[1:]:
        _send(seat, TURNS + 1, _plan(view_from(store.load(game), seat.number)))
    return game


def _play(game: Game, number: int) -> None:
    if number:
        world = store.load(game)
        for seat in game.seats.filter(out=False):
            _send(seat, number, _plan(view_from(world, seat.number)))
        closing.close_now(game, number)
    resolving.advance(game.turns.get(number=number).pk)
    publishing.publish(game, number, 1)


def _send(seat: Seat, turn: int, content: Json) -> None:
    salt = tokens.digest(f"{seat.number}:{turn}")[:32]
    submit(seat, seat.user or seat.game.gm, Sending(turn, 0, content, ready=True, salt=salt))


def _plan(view: View) -> Json:
    idle = view.free
    orders = []
    for order, group in _wishes(view):
        if able := [member for member in group if member in idle]:
            orders.append(order | {"by": [member.code for member in able]})
            idle = [member for member in idle if member not in able]
    return {"orders": orders, "defence": "capture"}


def _wishes(view: View) -> Iterator[tuple[Json, list[Member]]]:
    """Orders from the most wanted down, each with those who suit it."""
    table = view.settings.classes
    muscle = [member for member in view.free if member.class_ in ("bandit", "fighter")]
    brains = [member for member in view.free if member.class_ in ("analyst", "follower", "supporter")]
    brains.sort(key=lambda member: member.class_)
    carriers = [each for each in view.free if any(book.carrier == each.code for book in view.notebooks)]
    fresh = {lead.value for lead in view.leads if lead.turn == view.turn - 1}
    suspects = [code for code in suggestions(view, "attack") if code in fresh]
    names = [name for name in suggestions(view, "write") if name in fresh]

    if view.captives:
        yield {"do": "guard", "captives": True}, (muscle or brains)[-1:]
    if view.kind != "police" and names:
        yield {"do": "write", "name": names[0]}, carriers[:1]
    if view.kind != "police":
        yield {"do": "rob", "notebook": True}, [each for each in carriers if table[each.class_].robbery][:1]
    if suspects:
        yield {"do": "attack", "target": suspects[0], "mode": "capture", "despite_losses": True}, muscle
    if view.kind == "mafia":
        yield {"do": "rob"}, [member for member in muscle if member.class_ == "bandit"]
    hire = {"sect": "follower", "mafia": "bandit", "police": "fighter"}[view.kind]
    if view.coins >= 45:
        yield {"do": "recruit", "class": hire}, [member for member in view.free if member.class_ == hire][-1:]
    if view.kind == "sect" and (codes := suggestions(view, "find_name")):
        yield {"do": "find_name", "target": codes[0]}, brains[:1]
    if victims := suggestions(view, "inquest"):
        yield {"do": "inquest", "target": victims[0]}, brains[:1]
    yield {"do": "gather"}, brains
