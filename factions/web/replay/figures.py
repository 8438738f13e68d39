"""People's faces: as they truly were, or as a faction believed."""

from factions.advice.cases import Casebook
from factions.advice.dossier import File
from factions.rules.world import Character
from factions.wording.orders import WordedOrder
from factions.wording.story import Figure


def truly(character: Character) -> Figure:
    frame = "dead" if not character.alive else "captive" if character.holder else ""
    return Figure(character.code, frame, character.faction)


def group_of(order: WordedOrder) -> list[Figure]:
    return [Figure(code, "", order.faction) for code in order.by]


def believed(book: Casebook, file: File) -> Figure:
    """Framed as in the faction's own dossier. Its only word on his faction tints him, though it be a lie."""
    if file.drawer == "crime":
        case = book.case(file)
        return Figure(file.title, case.frame, book.view.name if case.member else "")
    suspect = book.suspect(file.title)
    named = {claim.value for claim in file.about("faction") if not claim.refuted}
    return Figure(file.title, suspect.frame, suspect.faction or (named.pop() if len(named) == 1 else ""))
