"""People's faces: as they truly were, or as a faction believed."""

from factions.advice.dossier import File
from factions.rules.world import Character
from factions.wording.story import Figure


def truly(character: Character) -> Figure:
    frame = "dead" if not character.alive else "captive" if character.holder else ""
    return Figure(character.code, frame, character.faction)


def believed(file: File, captives: set[str]) -> Figure:
    """From the faction's own file alone, so a lie shows as the truth would."""
    if file.drawer == "crime":
        if file.about("neutralised", "sponsor_lost"):
            return Figure(file.title, "sponsor dead")
        return Figure(file.title, "victim dead" if file.about("murder", "member_died") else "victim")
    frame = "dead" if file.about("dead", "name_killed") else "captive" if file.title in captives else ""
    named = {claim.value for claim in file.about("faction") if not claim.refuted}
    return Figure(file.title, frame, named.pop() if len(named) == 1 else "")
