"""How notebooks are used up and change hands without an order (8.2, 8.6 to 8.8)."""

from collections.abc import Sequence

from factions.rules.play import Play
from factions.rules.world import Character, Notebook


def spend_notebook(play: Play, group: Sequence[Character]) -> bool:
    """Use up one notebook that the group carries. False if it has none with a use left."""
    codes = {member.code for member in group}
    carried = {notebook.id for notebook in play.world.notebooks.values() if notebook.carrier in codes}
    if unused := carried - play.spent:
        play.spent.add(min(unused))
    return bool(unused)


def hand(play: Play, notebook_id: str, carrier: Character) -> None:
    play.world.notebooks[notebook_id] = Notebook(notebook_id, carrier.faction, carrier.code)


def abandon(play: Play, notebook: Notebook) -> None:
    del play.world.notebooks[notebook.id]
    play.strays.append(notebook.id)
    play.note("stray_notebook", notebook=notebook.id)


def lose_notebooks(
    play: Play,
    fallen: Sequence[Character],
    enemies: Sequence[Character] = (),
    prisoners: Sequence[Character] = (),
) -> None:
    """Move what the fallen carried, and what the prisoners among them hid, to the most expensive enemy.

    Call it once the fallen are dead or captive, so that none of them inherits.
    """
    carriers = {character.code for character in fallen}
    talkers = {character.code for character in prisoners}
    for notebook in sorted(play.world.notebooks.values(), key=lambda notebook: notebook.id):
        if notebook.carrier in carriers or talkers.intersection(notebook.hiders):
            _find_heir(play, notebook, enemies)


def _find_heir(play: Play, notebook: Notebook, enemies: Sequence[Character]) -> None:
    recipient = play.most_expensive(("notebook", notebook.id), enemies or play.world.free(notebook.faction))
    play.spent.add(notebook.id)
    if recipient is None or enemies:
        play.tell(notebook.faction, "notebook_lost", notebook=notebook.id)
    if recipient is None:
        abandon(play, notebook)
        return
    hand(play, notebook.id, recipient)
    told = {"notebook": notebook.id, "carrier": recipient.code}
    play.tell(recipient.faction, "notebook_taken" if enemies else "notebook_inherited", **told)
