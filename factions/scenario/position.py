"""The world that a scenario describes, as it stands when the turn begins."""

import re
from collections.abc import Container, Iterable
from dataclasses import replace

from dice import Dice
from factions.limits import MAX_NOTEBOOKS, MAX_PURSE, MAX_SCENARIO_FACTIONS
from factions.rules.classes import ClassTable
from factions.rules.inventing import Inventor
from factions.rules.naming import Language
from factions.rules.world import KINDS, MODES, Character, Crime, Faction, Notebook, Sponsor, World
from factions.scenario.register import Register
from factions.scenario.settings import read_class, read_settings
from gm.files.nodes import Node

TURN = 1

SCENARIO_KEYS = (
    *("game", "seed", "initiative", "names", "notebooks"),
    *("captives", "questioning", "crimes", "rules", "factions"),
)
_LETTERS: dict[Language, str] = {"ru": "[а-яё]", "fa": "[\u0621-\u064a\u067e-\u06cc]"}
_FACTION_KEYS = (
    "kind",
    "characters",
    "coins",
    "sponsors",
    "defence",
    "receiver",
    "npc",
    "orders",
    "text",
    "knows",
)


class Position:
    """The world, and the registers that the scenario's orders and dice are read against."""

    def __init__(self, scenario: Node, table: ClassTable) -> None:
        self.world = World(read_settings(scenario["rules"], table), TURN)
        self.factions = Register("faction")
        #: Characters, sponsors and victims share one set of codes (1.4).
        self.codes = Register("code")
        for name, faction in scenario.require("factions").pairs(MAX_SCENARIO_FACTIONS):
            self._add_faction(self.factions.add(name), faction)
        self._take_captives(scenario["captives"])
        self._add_notebooks(scenario["notebooks"])
        self._add_crimes(scenario["crimes"])
        #: The real names that the scenario gives to this turn's recruits.
        self.recruit_names: dict[str, str] = {}

    def new_code(self, node: Node) -> str:
        """The code for a recruit or a civilian. Orders may share one, and a civilian may be robbed again."""
        code = self.codes.find(node)
        if code is None or code in self.world.characters or code in self.world.sponsors:
            return self.codes.add(node)
        return code

    def invent_names(self, dice: Dice) -> None:
        """Name the nameless. Call it once the orders are read, so that no name repeats a code of theirs."""
        world = self.world
        world.settings = replace(world.settings, language=_language(self.factions, self.codes))
        invent = Inventor(world, dice, [*self.codes, *self.recruit_names.values()])
        for code in [each.code for each in world.characters.values() if not each.name]:
            world.characters[code] = replace(world.characters[code], name=invent.name(("scenario", code)))

    def _add_faction(self, name: str, node: Node) -> None:
        _check_faction_keys(node)
        table = self.world.settings.classes
        for code_node, class_ in node.require("characters").pairs():
            code = self.codes.add(code_node)
            self.world.characters[code] = Character(code, "", name, read_class(class_, table))
        for code in map(self.codes.add, node["sponsors"].items()):
            self.world.sponsors[code] = Sponsor(code, name)
        self.world.factions[name] = Faction(
            name,
            seat=len(self.world.factions) + 1,
            kind=node["kind"].choice(KINDS),
            coins=node["coins"].number(0, MAX_PURSE) if node["coins"].given else 0,
            npc=node["npc"].flag(),
            defence=node["defence"].choice(MODES) if node["defence"].given else "kill",
            receiver=self._member(node["receiver"], name) if node["receiver"].given else None,
        )

    def _take_captives(self, captives: Node) -> None:
        seen = Register("captive")
        for code, holder_node in captives.pairs():
            seen.add(code)
            captive, holder = self._character(code), self.factions.known(holder_node)
            if holder == captive.faction:
                raise code.fault(f"{captive.code} cannot be a captive of his own faction, {holder}")
            self.world.characters[captive.code] = replace(captive, holder=holder)

    def _add_notebooks(self, notebooks: Node) -> None:
        ids = Register("notebook id")
        for node in notebooks.items(MAX_NOTEBOOKS):
            node.allow(("id", "holder", "faction", "hiders"))
            id_ = ids.add(node["id"])
            place = self._carried if node["holder"].given else self._hidden
            self.world.notebooks[id_] = place(id_, node)

    def _carried(self, id_: str, node: Node) -> Notebook:
        carrier = self._character(node["holder"])
        if node["hiders"].items():
            raise node.fault("a notebook has a holder or hiders, not both")
        if node["faction"].given:
            self._member(node["holder"], self.factions.known(node["faction"]))
        if carrier.holder:
            raise node["holder"].fault(f"{carrier.code} is a captive, and a captive carries no notebook")
        return Notebook(id_, carrier.faction, carrier.code)

    def _hidden(self, id_: str, node: Node) -> Notebook:
        if not node["faction"].given:
            raise node.fault("a notebook needs a holder or, if it is hidden, a faction and hiders")
        faction = self.factions.known(node["faction"])
        hiders = (self._member(hider, faction) for hider in node["hiders"].items())
        return Notebook(id_, faction, None, tuple(dict.fromkeys(hiders)))

    def _add_crimes(self, crimes: Node) -> None:
        for node in crimes.items():
            node.allow(("victim", "culprits"))
            victim = self.codes.find_or_add(node["victim"])
            culprits = tuple(dict.fromkeys(map(self._anybody, node.require("culprits").items())))
            # Only gathering asks what kind a crime was, and it sees no earlier turn (9.1).
            self.world.crimes.append(Crime(TURN - 1, "robbery", victim, culprits))

    def give_names(self, names: Node, recruits: Container[str]) -> None:
        seen, real_names = Register("code"), Register("real name")
        for code_node, name in names.pairs():
            seen.add(code_node)
            if not self.codes.find(code_node):
                raise code_node.fault(f'no faction or earlier crime lists "{code_node.label()}"')
            if (code := self.codes.known(code_node)) in recruits:
                self.recruit_names[code] = real_names.add(name)
                continue
            code = self._anybody(code_node)
            self.world.characters[code] = replace(self.world.characters[code], name=real_names.add(name))

    def _anybody(self, node: Node) -> str:
        """A character's code. One that no faction lists is a dead man's, whose faction nobody recorded."""
        code = self.codes.find_or_add(node)
        if code in self.world.sponsors:
            raise node.fault(f"{code} is a sponsor, not a character")
        any_class = next(iter(self.world.settings.classes))
        self.world.characters.setdefault(code, Character(code, "", "", any_class, fate="gone"))
        return code

    def _character(self, node: Node) -> Character:
        if character := self.world.characters.get(self.codes.find(node) or ""):
            return character
        raise node.fault(f'no faction has a character "{node.label()}"')

    def _member(self, node: Node, faction: str) -> str:
        character = self.world.characters.get(self.codes.find(node) or "")
        if character is None or character.faction != faction:
            raise node.fault(f'{faction} has no character "{node.label()}"')
        return character.code


def _check_faction_keys(node: Node) -> None:
    # TOML puts a key under the last [heading] above it, which is easy to forget.
    for key in node.names():
        if key in SCENARIO_KEYS:
            raise node[key].fault(f"unknown key in a faction; move {key} above the first [factions] heading")
    node.allow(_FACTION_KEYS)


def _language(*groups: Iterable[str]) -> Language:
    """Russian or Persian if most labels of any one group are in its letters."""
    for labels in map(list, groups):
        for language, letters in _LETTERS.items():
            if 2 * sum(bool(re.search(letters, label, re.IGNORECASE)) for label in labels) > len(labels):
                return language
    return "en"
