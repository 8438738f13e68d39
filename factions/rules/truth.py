"""Whether what a lead says is so."""

from factions.rules.world import Character, Sponsor, World
from gm.contract.matching import fold


def is_true(world: World, reader: str, what: str, about: str, value: str) -> bool:
    """Whether a lead of the faction `reader` is true. What a lead says of the past stays true."""
    subject, crimes = world.bearer(about), world.crimes_against(about)
    match what:
        case "robbery" | "murder":
            return any(crime.offence == what for crime in crimes)
        case "neutralised":
            return any((crime.offence, crime.loser) == (what, value) for crime in crimes)
        case "notebook":
            return any(crime.notebook for crime in crimes)
        case "culprit":
            named = world.bearer(value)
            return any(code in named.codes for crime in crimes for code in crime.culprits) if named else False
        case "sponsor":
            sponsor = world.bearer(value)
            return isinstance(sponsor, Sponsor) and sponsor.faction == about
    return isinstance(subject, Character) and is_true_of(subject, reader, what, value)


def is_true_of(subject: Character, reader: str, what: str, value: str) -> bool:
    if what == "suspect":
        return subject.faction != reader
    truths = {"name": subject.name, "faction": subject.faction, "class": subject.class_}
    return fold(truths[what]) == fold(value)
