"""Rulings that give a faction coins, people or a notebook."""

from typing import Literal

from pydantic import Field

from factions.limits import MAX_COINS, MAX_OF_A_CLASS
from factions.rules.checking import require_class
from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.rulings.edit import Edit, character, check_unused, in_play
from factions.rules.shapes import Named, Typed
from factions.rules.world import Character, Notebook, Sponsor


class Coins(Edit):
    do: Literal["coins"] = "coins"
    faction: Typed
    coins: int = Field(ge=-MAX_COINS, le=MAX_COINS)
    #: Whether `coins` is what the faction is to have, and not what it gains.
    total: bool = False

    def apply(self, play: Play) -> None:
        name = in_play(play, self.faction)
        has = play.world.factions[name].coins
        total = self.coins if self.total else has + self.coins
        if total < 0:
            raise Refusal(Why.DEBT, "coins", faction=name, coins=has)
        play.change_faction(name, coins=total)
        # One notice for all such rulings: a report is sorted, so two totals could come in either order.
        earlier = [event for event in play.events if (event.code, event.to) == ("coins_changed", name)]
        play.events = [event for event in play.events if event not in earlier]
        if change := total - has + sum(event.data["coins"] for event in earlier):
            play.tell(name, "coins_changed", coins=change, total=total)


class Adding(Edit):
    faction: Typed
    number: int = Field(default=1, ge=1, le=MAX_OF_A_CLASS)
    #: A blank code is drawn like any other.
    code: Named = ""

    def check(self, play: Play, name: str = "") -> str:
        if self.number > 1 and (self.code or name):
            raise Refusal(Why.ONE_CODE, "number")
        check_unused(self.code, play.world.codes(), "code")
        check_unused(name, (each.name for each in play.world.characters.values()), "name")
        return in_play(play, self.faction)


class AddCharacters(Adding):
    do: Literal["add_characters"] = "add_characters"
    class_: Typed = Field(alias="class")
    name: Named = ""

    def apply(self, play: Play) -> None:
        faction = self.check(play, self.name)
        require_class(play.world.settings.classes, self.class_, "class")
        given = play.invent.reserve(self.code), play.invent.reserve(self.name)
        for index in range(self.number):
            member = play.enlist((faction, "ruling", self.class_, index), faction, self.class_, *given)
            play.granted.add(member.code)
            tell_joined(play, member)


class AddSponsors(Adding):
    do: Literal["add_sponsors"] = "add_sponsors"

    def apply(self, play: Play) -> None:
        faction = self.check(play)
        for index in range(self.number):
            code = play.invent.reserve(self.code) or play.invent.code((faction, "ruling", "sponsor", index))
            play.world.sponsors[code] = Sponsor(code, faction)
            play.tell(faction, "sponsor_joined", code=code)


class AddNotebook(Edit):
    do: Literal["add_notebook"] = "add_notebook"
    #: The notebook's carrier or, if it is hidden, the one who knows where.
    to: Typed
    hidden: bool = False
    code: Named = ""

    def apply(self, play: Play) -> None:
        keeper = keeper_of(play, self.to)
        check_unused(self.code, [*play.world.notebooks, *play.strays], "code")
        label = self.code or play.invent.notebook_id((keeper.faction, "ruling"), play.strays)
        give_notebook(play, label, keeper, self.hidden)


def tell_joined(play: Play, member: Character) -> None:
    play.tell(member.faction, "member_joined", code=member.code, name=member.name, **{"class": member.class_})


def keeper_of(play: Play, typed: str) -> Character:
    keeper = character(play, typed, "to")
    if not keeper.free:
        raise Refusal(Why.NO_CARRIER, "to", code=keeper.code)
    return keeper


def give_notebook(play: Play, label: str, keeper: Character, hidden: bool) -> None:
    carrier, hiders = (None, (keeper.code,)) if hidden else (keeper.code, ())
    play.world.notebooks[label] = Notebook(label, keeper.faction, carrier, hiders)
    play.tell(keeper.faction, "notebook_given", notebook=label, keeper=keeper.code, hidden=hidden)
