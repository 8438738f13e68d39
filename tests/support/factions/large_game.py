"""Games of five factions, played through the ordinary services. The same name is always the same game."""

from collections.abc import Collection, Mapping
from itertools import cycle, islice

from factions import KEY, store
from factions.rules.world import World
from factions.web.gm.settings import default_settings
from gm.contract.rules import Json
from gm.games import lifecycle, seating
from gm.models import Channel, Game, Seat, Turn, User
from gm.registry import kind_of
from gm.turns import closing, publishing, resolving, rulings
from gm.turns.submitting import Sending, submit
from tests.support.factions import script

FACTIONS = {"Apples": "sect", "Docks": "mafia", "Yard": "police", "Lanterns": "sect", "Bridge": "mafia"}
_CLASSES = ("follower", "supporter", "analyst")


class LargeGame:
    def __init__(
        self,
        name: str,
        characters: int,
        factions: Mapping[str, str] = FACTIONS,
        language: str = "en",
        **settings: object,
    ) -> None:
        """A game on turn 1, with so many characters in each faction."""
        self.factions = factions
        self.gm = User.objects.create_user(f"{name}-gm")
        new = Game(gm=self.gm, kind_key=KEY, title=name, language=language, secret=name, turn_hours=48)
        new.settings, new.close_early = default_settings() | settings, False
        self._pk = lifecycle.create(new, len(factions)).pk
        for seat, (faction, kind) in zip(self.game.seats.all(), factions.items(), strict=True):
            player = User.objects.create_user(f"{name}-{seat.number}")
            founding = {"name": faction, "kind": kind, "roster": {"follower": 2}}
            self.send(seating.join(seat, player), founding | {"carrier": "follower"})
        lifecycle.start(self.game, self.gm)
        resolving.advance(self.turn.pk)
        for faction in factions:
            self.rule({"do": "coins", "faction": faction, "coins": 500 * characters})
            self.rule({"do": "add_sponsors", "faction": faction, "number": characters // 2})
        self.fill_up(characters)
        self.publish()

    @property
    def game(self) -> Game:
        return Game.objects.get(pk=self._pk)

    @property
    def turn(self) -> Turn:
        return Turn.current(self.game)

    @property
    def world(self) -> World:
        return store.load(self.game)

    @property
    def seats(self) -> list[Seat]:
        return list(self.game.seats.filter(npc=False).select_related("user"))

    def run_itself(self) -> None:
        """From now on a closed turn is published at once, and each player is sent a letter about it."""
        Game.objects.filter(pk=self._pk).update(auto_publish=True)
        Channel.objects.bulk_create(
            Channel(user_id=seat.user_id, kind="email", address="a@games.test", confirmed=True)
            for seat in self.seats
            if seat.user_id
        )

    def send(self, seat: Seat, content: Json, request: str | None = None) -> None:
        turn = self.turn
        saved = turn.submission_of(seat)
        sending = Sending(
            turn.number,
            saved.revision if saved else 0,
            content,
            salt=f"saltofseat{seat.number}",
            request=request,
        )
        submit(seat, seat.user or self.gm, sending)

    def give_orders(self, each: int, inquiring: Collection[str] = FACTIONS) -> None:
        world = self.world
        for seat in self.seats:
            self.send(seat, {"orders": script.orders(world, seat.title, each, seat.title in inquiring)})

    def close(self) -> int:
        """Returns the turn's id, for `resolving.advance`."""
        turn = self.turn
        closing.freeze(turn)
        return turn.pk

    def fill_up(self, characters: int) -> None:
        """Rulings on the turn in review, after which each faction has at least so many free."""
        draft = self.turn.drafts.latest("number")
        world = kind_of(self.game).rules.after(World(), draft.snapshot)
        for faction in self.factions:
            missing = max(characters - len(world.free(faction)), 0)
            wanted = list(islice(cycle(_CLASSES), world.turn, world.turn + missing))
            for class_ in dict.fromkeys(wanted):
                added = {"faction": faction, "class": class_, "number": wanted.count(class_)}
                self.rule({"do": "add_characters", **added})

    def publish(self) -> None:
        turn = self.turn
        publishing.publish(turn.game, turn.number, turn.drafts.count(), self.gm)

    def rule(self, content: Json) -> None:
        rulings.add(self.turn.drafts.latest("number"), content, "To the wanted size", self.gm)
