"""Founding a faction (1), by a player in turn 0 or for a stray notebook (8.8)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from factions.limits import MAX_CHARACTERS, MAX_OF_A_CLASS
from factions.rules.carrying import hand
from factions.rules.checking import require_open
from factions.rules.classes import Class, ClassTable, in_order, open_to
from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.shapes import Shape
from factions.rules.world import Character, Faction, Kind, Settings, World
from gm.contract.limits import MAX_NAME
from gm.contract.matching import look_alike, tidy, visible

#: What the site calls the GM and the public thread, in each of its languages.
RESERVED_NAMES = ("GM", "The GM", "Everybody", "Мастер", "Общий чат", "گرداننده", "همه")
#: What an NPC sect buys, each if it can still pay for him. Where sects cannot have that class, it takes one
#: from this far up the prices that it can afford.
NPC_WANTS: tuple[tuple[Class, float], ...] = (("analyst", 1), *[("follower", 0.5)] * 3, ("gopokid", 0))


class Founding(Shape):
    name: Annotated[str, Field(max_length=MAX_NAME), AfterValidator(tidy)]
    kind: Kind
    #: How many of each class are bought.
    roster: dict[Class, Annotated[int, Field(ge=0, le=MAX_OF_A_CLASS)]] = {}
    #: The class of the character who carries a sect's notebook.
    carrier: Class | None = None

    def cost(self, table: ClassTable) -> int:
        return sum(table[class_].price * number for class_, number in self.roster.items() if number)

    def check(self, settings: Settings, names_taken: Iterable[str]) -> None:
        self.check_name(names_taken)
        self._check_roster(settings)
        if self.kind == "sect" and not (self.carrier and self.roster.get(self.carrier)):
            raise Refusal(Why.CARRIER_NOT_BOUGHT, "carrier")

    def check_name(self, names_taken: Iterable[str]) -> None:
        if not visible(self.name):
            raise Refusal(Why.BLANK, "name")
        if look_alike(self.name, RESERVED_NAMES):
            raise Refusal(Why.NAME_RESERVED, "name")
        if taken := look_alike(self.name, names_taken):
            raise Refusal(Why.NAME_TAKEN, "name", faction=taken)

    def people(self, settings: Settings) -> Counter[Class]:
        """Those bought and those who come free."""
        return Counter(self.roster) + Counter(settings.free_recruits(self.kind))

    def _check_roster(self, settings: Settings) -> None:
        for class_, number in self.roster.items():
            if number or class_ not in settings.classes:
                require_open(settings.classes, class_, self.kind, "roster")
        size, price = self.people(settings).total(), self.cost(settings.classes)
        if not size:
            raise Refusal(Why.EMPTY_ROSTER, "roster")
        if price > settings.coins(self.kind):
            raise Refusal(Why.ROSTER_TOO_DEAR, "roster", price=price, coins=settings.coins(self.kind))
        if size > MAX_CHARACTERS:
            raise Refusal(Why.TOO_MANY_CHARACTERS, "roster", most=MAX_CHARACTERS)


def check_line_up(kinds: Sequence[Kind]) -> None:
    """Raise Refusal unless factions of these kinds can start a game (1.1)."""
    if len(kinds) < 2:
        raise Refusal(Why.TOO_FEW_FACTIONS, "kind")
    if set(kinds) == {"police"}:
        raise Refusal(Why.ONLY_POLICE, "kind")


def found_for_player(play: Play, seat: int, founding: Founding) -> None:
    roster = _found(play, seat, founding, npc=False)
    if founding.kind == "sect":
        carrier = next(member for member in roster if member.class_ == founding.carrier)
        hand(play, play.invent.notebook_id((founding.name, "found")), carrier)
    play.announce("founded", faction=founding.name, kind=founding.kind)
    _tell_start(play, founding.name)


def found_npc_sect(play: Play, notebook_id: str) -> None:
    key = ("notebook", notebook_id)
    roster = npc_roster(play.world.settings)
    founding = Founding(name=play.invent.sect_name(key), kind="sect", roster=roster)
    seat = 1 + max(faction.seat for faction in play.world.factions.values())
    members = _found(play, seat, founding, npc=True)
    hand(play, notebook_id, play.cheapest_first(key, members)[-1])
    play.announce("sect_appeared", faction=founding.name)
    _tell_start(play, founding.name)


def npc_roster(settings: Settings) -> dict[Class, int]:
    table, coins, bought = settings.classes, settings.coins("sect"), Counter[Class]()
    allowed = sorted(open_to(table, "sect"), key=lambda class_: table[class_].price)
    for wanted, height in NPC_WANTS:
        if affordable := [class_ for class_ in allowed if table[class_].price <= coins]:
            class_ = wanted if wanted in allowed else affordable[int(height * (len(affordable) - 1))]
            if class_ in affordable:
                coins -= table[class_].price
                bought[class_] += 1
    return dict(bought) or {settings.cheapest("sect"): 1}


def _found(play: Play, seat: int, founding: Founding, npc: bool) -> list[Character]:
    name, kind, settings = founding.name, founding.kind, play.world.settings
    # An NPC sect gets somebody to carry its notebook even from a table in which it can afford nobody.
    coins = max(0, settings.coins(kind) - founding.cost(settings.classes))
    play.world.factions[name] = Faction(name, seat, kind, coins, npc)
    play.add_sponsors((name, "found"), name, settings.start_sponsors)
    roster = founding.people(settings)
    return [
        play.enlist((name, "found", class_, index), name, class_)
        for class_ in in_order(roster)
        for index in range(roster[class_])
    ]


def _tell_start(play: Play, name: str) -> None:
    play.tell(name, "start", **holdings(play.world, name))


def holdings(world: World, name: str) -> dict[str, Any]:
    """What a faction is told that it starts with."""
    notebooks = (notebook for notebook in world.notebooks.values() if notebook.faction == name)
    return {
        "roster": [member.code for member in world.members(name) if member.alive],
        "sponsors": world.sponsors_of(name),
        "coins": world.factions[name].coins,
        "carriers": [notebook.carrier for notebook in notebooks if notebook.carrier],
    }
