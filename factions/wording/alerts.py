"""What in a turn needs the GM's eye first: notebooks that change hands, deaths and captures."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from factions.rules.world import Character, Notebook, World
from factions.web.orders.catalogue import DESCRIPTIONS
from gm.contract.rules import Json

_DEATHS = {
    "attack": pgettext_lazy("cause of death", "fight"),
    "write": pgettext_lazy("cause of death", "notebook"),
    "execute": pgettext_lazy("cause of death", "execution"),
}


class Cause(NamedTuple):
    """The order in whose course something happened."""

    faction: str
    #: Its place in the faction's list, from 1.
    number: int
    do: str

    @property
    def label(self) -> str:
        return str(DESCRIPTIONS[self.do].label)


class Keeper(NamedTuple):
    faction: str
    #: None for a hidden notebook.
    carrier: Character | None


class Handover(NamedTuple):
    notebook: str
    was: Keeper | None
    now: Keeper | None
    cause: Cause | None


class Casualty(NamedTuple):
    who: Character
    cause: Cause | None
    #: Who has taken him captive.
    holder: str = ""

    @property
    def how(self) -> str:
        return str(_DEATHS.get(self.cause.do, self.cause.label)) if self.cause else _("ruling")


class Alerts(NamedTuple):
    notebooks: list[Handover]
    dead: list[Casualty]
    taken: list[Casualty]


def alerts(before: World, after: World, log: Sequence[Json]) -> Alerts:
    told = list(_with_causes(log))
    # By every code, since a ruling may rename him later in the turn.
    people = {code: each for each in after.characters.values() for code in each.codes}

    def casualties(kind: str) -> list[Casualty]:
        return [
            Casualty(who, cause, event["to"] if kind == "prisoner_taken" else "")
            for event, cause in told
            if event["code"] == kind and (who := people.get(event["data"]["code"]))
        ]

    def keeper(notebook: Notebook | None) -> Keeper | None:
        return Keeper(notebook.faction, people.get(notebook.carrier or "")) if notebook else None

    handovers = []
    for label in before.notebooks | after.notebooks:
        was, now = keeper(before.notebooks.get(label)), keeper(after.notebooks.get(label))
        if (was and was.faction) != (now and now.faction):
            causes = [cause for event, cause in told if cause and event["data"].get("notebook") == label]
            handovers.append(Handover(label, was, now, causes[-1] if causes else None))
    # A ruling may have revived him since, and another killed him again.
    dead = {each.who.code: each for each in casualties("member_died") if not each.who.alive}
    return Alerts(handovers, list(dead.values()), casualties("prisoner_taken"))


def _with_causes(log: Sequence[Json]) -> Iterator[tuple[Json, Cause | None]]:
    kinds = {tuple(each["during"]): each["data"]["order"]["do"] for each in log if each["code"] == "order"}
    for event in log:
        during = tuple(event["during"] or ())
        yield event, Cause(during[0], during[1] + 1, kinds[during]) if during in kinds else None
