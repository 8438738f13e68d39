"""The set-up's rulings make a starting position. A faction is told of that, and not how the GM got there."""

from dataclasses import replace

from factions.rules.events import Event
from factions.rules.founding import holdings
from factions.rules.play import Play
from factions.rules.world import Character, Notebook, World
from gm.contract.matching import fold


def keep_only_the_result(play: Play) -> None:
    _remove_placeholders(play)
    world = play.world
    play.events = [
        replace(event, data=holdings(world, event.to)) if event.to and event.code == "start" else event
        for event in play.events
        if _holds(world, event)
    ]
    told = {event.data["notebook"] for event in play.events if event.code == "notebook_given"}
    for label, notebook in world.notebooks.items():
        if notebook.carrier is None and label not in told:
            play.tell(
                notebook.faction, "notebook_given", notebook=label, keeper=notebook.hiders[0], hidden=True
            )


def _remove_placeholders(play: Play) -> None:
    """Remove the dead who were never in the game. One whom a crime or a lead names died before it began."""
    world = play.world
    hiders = {fold(code) for notebook in world.notebooks.values() for code in notebook.hiders}
    named = world.in_evidence() | hiders
    world.characters = {
        code: each
        for code, each in world.characters.items()
        if each.alive or not named.isdisjoint(map(fold, (*each.codes, each.name)))
    }
    play.index()


def _holds(world: World, event: Event) -> bool:
    """Whether the event says something of the position as it ends up."""
    data = event.data
    match event.code:
        case "member_captured" | "prisoner_taken":
            captive = world.bearer(data["code"])
            if not (isinstance(captive, Character) and captive.holder):
                return False
            return event.to == (captive.holder if event.code == "prisoner_taken" else captive.faction)
        case "notebook_given":
            carrier, hiders = (None, (data["keeper"],)) if data["hidden"] else (data["keeper"], ())
            return Notebook(data["notebook"], event.to or "", carrier, hiders) in world.notebooks.values()
    return event.to is None or event.code in ("start", "lead", "renamed")
