"""The demo's game: three scripted players, each acting on his own view through the ordinary services."""

from collections.abc import Iterator

from django.utils import translation
from django.utils.translation import gettext as _

from factions import KEY, notes, store
from factions.advice.dossier import Dossier, from_view
from factions.advice.targets import suggestions
from factions.forms.settings import default_settings
from factions.models import Note
from factions.rules.game import view_from
from factions.rules.view import Member, View
from gm import tokens
from gm.contract import Json
from gm.models import Game, Seat, User
from gm.services import closing, games, publishing, resolving, seating
from gm.services.submitting import Sending, submit
from gm.services.talk import PUBLIC, Talk, thread_key

TURNS = 6
#: The secret and the salts of the scripted turns are fixed, so that the demo always has the same story.
SECRET = "demo-8"


def _foundings() -> dict[str, Json]:
    sect = {"roster": {"follower": 3, "analyst": 1}, "carrier": "follower"}
    return {
        "sect": {"name": _("Children of the Apple"), "kind": "sect", **sect},
        "clan": {"name": _("Harbour Family"), "kind": "mafia", "roster": {"bandit": 4, "analyst": 1}},
        "squad": {"name": _("Ninth Division"), "kind": "police", "roster": {"analyst": 2, "supporter": 2}},
    }


def make(gm: User, language: str, turns: int = TURNS) -> Game:
    with translation.override(language):
        title, foundings = _("Rain over the Harbour"), _foundings()
    new = Game(
        gm=gm, kind_key=KEY, title=title, language=language, secret=SECRET, settings=default_settings()
    )
    game = games.create(new, len(foundings))
    for seat, (name, founding) in zip(game.seats.all(), foundings.items(), strict=True):
        player = User.objects.filter(key=name).first() or User.objects.create_user(name)
        _send(seating.join(seat, player), 0, founding)
    games.start(game, game.referee)
    for number in range(turns + 1):
        _play(game, number)
    # The turn left open waits for the first player alone, so that a visitor can see it through.
    for seat in game.seats.exclude(user=None)[1:]:
        _send(seat, turns + 1, _plan(view_from(store.load(game), seat.number)))
    with translation.override(language):
        _add_colour(game)
    return game


def _add_colour(game: Game) -> None:
    """Some talk, a label and some hearsay, so that those pages are not empty."""
    game.refresh_from_db()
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
        world = store.load(game)
        for seat in game.seats.filter(out=False):
            _send(seat, number, _plan(view_from(world, seat.number)))
        closing.close_now(game, number, game.referee)
    resolving.advance(game.turns.get(number=number).pk)
    with translation.override(game.language):
        news = _("Rain again. The morning papers are full of things that nobody saw.")
    publishing.write_prose(game, number, {"all": news} if number == TURNS else {}, game.referee)
    publishing.publish(game, number, 1, game.referee)


def _send(seat: Seat, turn: int, content: Json) -> None:
    salt = tokens.digest(f"{seat.number}:{turn}")[:32]
    submit(seat, seat.user or seat.game.referee, Sending(turn, 0, content, ready=True, salt=salt))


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
    suspects = [code for code in _targets(view, "attack") if code in fresh]
    names = [name for name in _targets(view, "write") if name in fresh]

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
    if victims := _targets(view, "inquest"):
        yield {"do": "inquest", "target": victims[0]}, brains[:1]
    asking = "find_name" if view.kind == "sect" or view.turn % 2 else "find_faction"
    if codes := _targets(view, asking):
        yield {"do": asking, "target": codes[view.turn % len(codes)]}, brains[1:2]
    yield {"do": "gather"}, brains


def _targets(view: View, do: str) -> list[str]:
    return [target.text for target in suggestions(view, Dossier(from_view(view), {}), do)]
