"""A seeded random player, and whole games between such players."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from dice import Dice
from factions.rules import turn
from factions.rules.classes import face_needed, open_to
from factions.rules.founding import Founding
from factions.rules.plan import ORDERS, Plan
from factions.rules.view import Member, View, view_of
from factions.rules.world import KINDS, MODES, Kind, Settings, World
from tests.support.factions.own_rules import random_amendment, random_rules
from tests.support.factions.referee import referee

Draft = dict[str, Any]

#: Every kind of order, and how often it is given.
WEIGHTS = {
    "attack": 14,
    "guard": 8,
    "recruit": 14,
    "rob": 8,
    "find_sponsors": 4,
    "neutralise": 4,
    "execute": 3,
    "write": 7,
    "pass": 4,
    "hide": 4,
    "retrieve": 4,
    "destroy": 0.5,
    "discard": 0.5,
    "gather": 8,
    "inquest": 4,
    "find_name": 3,
    "find_faction": 3,
    "find_enemy_sponsors": 5,
    "give": 3,
    "release": 1,
    "hand_over": 3,
}
CARELESS = 0.08
SILENT = 0.08

_NO_ACTION = {"pass", "give", "release", "hand_over"}
_SOLO = {"recruit", "execute", "write", "retrieve", "destroy", "discard"}
_SKILLS = {"attack": "force", "neutralise": "force", "rob": "robbery", "find_sponsors": "sponsors"}
_SKILLS |= dict.fromkeys(
    ("gather", "inquest", "find_name", "find_faction", "find_enemy_sponsors"), "investigation"
)


@dataclass(frozen=True)
class Traded:
    """True codes and names that a player has got from other players."""

    codes: Sequence[str] = ()
    names: Sequence[str] = ()
    sponsors: Sequence[str] = ()
    victims: Sequence[str] = ()


class Played(NamedTuple):
    """One turn of a game. Turn 0 has foundings, by seat; the others have plans, by faction."""

    before: World
    foundings: dict[int, Founding]
    plans: dict[str, Plan]
    dice: Dice
    result: turn.Result
    rulings: Sequence[Draft] = ()


def random_game(
    seed: int, turns: int = 12, careless: float = CARELESS, ruled: bool = False, own: bool = False
) -> Iterator[Played]:
    """A game from turn 0 to its end, which comes by turn `turns` at the latest.

    `careless` is the share of orders given with no regard for the rules; with 0 a few are still illegal.
    With `ruled`, a GM makes a few random rulings on every turn. With `own`, he has random rules of
    his own, and amends them now and then.
    """
    rng = Random(seed)

    def published(played: Played) -> Played:
        return referee(rng, played) if ruled else played

    settings = Settings(rng.choice(("en", "ru")), informers_from=3, turn_limit=turns)
    if Random(f"informers {seed}").random() < 0.5:
        settings = replace(settings, informers_each_rival=False, informers_names=False, informers_crowd=None)
    settings = random_rules(rng, settings) if own else settings
    world = World(settings)
    kinds = [rng.choice(("sect", "mafia")), *rng.choices(KINDS, k=rng.randint(1, 4))]
    foundings = {
        seat: random_founding(rng, f"Faction {seat}", kind, settings) for seat, kind in enumerate(kinds, 1)
    }
    dice = _dice(seed, world)
    played = published(Played(world, foundings, {}, dice, turn.start(world, foundings, dice)))
    yield played
    while not played.result.ending:
        world = played.result.world
        if own and rng.random() < 0.25:
            amendment = random_amendment(rng, world.settings, world.turn)
            world = replace(world, settings=amendment.applied(world.settings))
        plans = {
            each.name: random_plan(rng, view_of(world, each.name), trade(rng, world), careless)
            for each in world.playing()
            if rng.random() >= SILENT
        }
        dice = _dice(seed, world)
        played = published(Played(world, {}, plans, dice, turn.resolve(world, plans, dice)))
        yield played


def random_founding(rng: Random, name: str, kind: Kind, settings: Settings) -> Founding:
    table, coins, bought = settings.classes, settings.coins(kind), []
    while affordable := [class_ for class_ in open_to(table, kind) if table[class_].price <= coins]:
        bought.append(rng.choice(affordable))
        coins -= table[bought[-1]].price
    roster = {class_: bought.count(class_) for class_ in bought}
    return Founding(name=name, kind=kind, roster=roster, carrier=bought[0] if kind == "sect" else None)


def trade(rng: Random, world: World) -> Traded:
    """A few truths, with captives and the keepers of notebooks among them more often than by chance."""

    def some(texts: Sequence[str], number: int) -> list[str]:
        return rng.sample(texts, min(number, len(texts)))

    living = [each for each in world.characters.values() if each.alive]
    captives = [each.code for each in living if each.holder]
    keepers = [code for each in world.notebooks.values() for code in (each.carrier, *each.hiders) if code]
    return Traded(
        codes=some([each.code for each in living], 3) + some(captives, 2) + some(keepers, 1),
        names=some([each.name for each in living], 1),
        sponsors=some(list(world.sponsors), 2),
        victims=some([crime.victim for crime in world.crimes], 2),
    )


def random_plan(rng: Random, view: View, traded: Traded, careless: float = CARELESS) -> Plan:
    player = _Player(rng, view, traded)
    # Now and then for a captive who may be handed over.
    watchful = 0.8 if view.captives else 0.1
    orders = [player.guard_captives()] if player.idle and rng.random() < watchful else []
    for do in rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=3 * len(view.free)):
        order = player.any_order(do) if rng.random() < careless / 3 else player.sensible_order(do)
        if order:
            orders.append(order)
    receiver = rng.choice([None, None, "", *(member.code for member in view.free[:2])])
    return Plan.model_validate(
        {"orders": orders, "defence": rng.choice([None, *MODES]), "receiver": receiver}
    )


def _dice(seed: int, world: World) -> Dice:
    return Dice(f"secret {seed}", [f"salt {world.turn}"], world.turn)


class _Player:
    def __init__(self, rng: Random, view: View, traded: Traded) -> None:
        self.rng = rng
        self.view = view
        self.traded = traded
        self.idle = rng.sample(view.free, len(view.free))

    def guard_captives(self) -> Draft:
        return {"do": "guard", "by": [self.idle.pop().code], "captives": True}

    def any_order(self, do: str) -> Draft:
        """Well formed, but given to anybody at all."""
        anybody = [*(member.code for member in self.view.roster), *self.traded.codes]
        by = self.rng.choices(anybody, k=self.rng.randint(0, 2))
        return {"do": do, "by": by, **self._details(do, self.rng.choice(self.view.roster))}

    def sensible_order(self, do: str) -> Draft | None:
        """An order for idle characters who can carry it out, if there are any."""
        leader = next((member for member in self.idle if self._can(member, do)), None)
        if leader is None:
            return None
        order = {"do": do, **self._details(do, leader)}
        if do in _NO_ACTION:
            return order
        self.idle.remove(leader)
        helpers = 0 if do in _SOLO else min(len(self.idle), self.rng.choice((0, 0, 1, 1, 2)))
        group = [leader, *(self.idle.pop() for _ in range(helpers))]
        by, chance = [self._typed(m.code) for m in group], self.rng.random()
        standing = ORDERS[do].may_stand and 0.3 < chance < 0.7
        return order | {"by": by, "despite_losses": chance < 0.5, "standing": standing}

    def _can(self, member: Member, do: str) -> bool:
        view = self.view
        if view.kind == "police" and do in ("rob", "write"):
            return False
        if do in _SKILLS:
            return bool(getattr(view.settings.classes[member.class_], _SKILLS[do]))
        carries = bool(self._notebooks(member.code))
        return {
            "guard": True,
            "recruit": bool(view.settings.classes[member.class_].recruits),
            "give": bool(view.coins),
            **dict.fromkeys(("execute", "release", "hand_over"), bool(view.captives)),
            "write": carries or member.code == view.receiver,
            "retrieve": bool(self._notebooks(None)),
        }.get(do, carries)

    def _details(self, do: str, leader: Member) -> Draft:
        rng, view, traded = self.rng, self.view, self.traded
        own = [member.code for member in view.free]
        notebook = self._one(self._notebooks(None if do == "retrieve" else leader.code))
        match do:
            case "attack":
                enemies = [code for code in (*traded.codes, *self._told("culprit")) if code not in own]
                return {"target": self._one(enemies), "mode": rng.choice(MODES)}
            case "guard":
                return {"target": self._one([*own, *traded.codes])}
            case "recruit":
                table = view.settings.classes
                wanted = [each for each in table if face_needed(table, leader.class_, each)]
                return {"class": rng.choice(wanted or list(table))}
            case "rob":
                return {"notebook": bool(self._notebooks(leader.code)) or leader.code == view.receiver}
            case "neutralise":
                return {"target": self._one([*traded.sponsors, *self._told("sponsor")])}
            case "execute" | "release":
                return {"target": self._one([captive.code for captive in view.captives])}
            case "hand_over":
                return self._details("release", leader) | {"to_faction": self._one(view.rivals)}
            case "give":
                return {"coins": rng.randint(1, view.coins + 1), "to_faction": self._one(view.rivals)}
            case "write":
                return {"name": self._one([*traded.names, *self._told("name")])}
            case "pass" if rng.random() < 0.5:
                return {"notebook": notebook, "to_faction": self._one(view.rivals)}
            case "pass":
                return {"notebook": notebook, "to": self._one(own)}
            case "hide" | "retrieve" | "destroy" | "discard":
                return {"notebook": notebook}
            case "inquest":
                return {"target": self._one(traded.victims)}
            case "find_name" | "find_faction":
                return {"target": self._one([*traded.codes, *self._told("culprit")])}
            case "find_enemy_sponsors":
                return {"faction": self._one([each.name for each in view.factions if each.name != view.name])}
        return {}

    def _notebooks(self, carrier: str | None) -> list[str]:
        return [notebook.id for notebook in self.view.notebooks if notebook.carrier == carrier]

    def _told(self, what: str) -> list[str]:
        return [lead.value for lead in self.view.leads if lead.what == what][-2:]

    def _one(self, options: Sequence[str]) -> str:
        return self._typed(self.rng.choice(options)) if options else "Nobody At All"

    def _typed(self, text: str) -> str:
        return text.upper().replace(" ", "-") if self.rng.random() < 0.1 else text
