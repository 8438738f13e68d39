"""The icons of orders, skills and classes, by their names in Lucide."""

from factions.rules.classes import SKILLS, Stats

ORDERS = {
    "find_sponsors": "handshake",
    "rob": "banknote",
    "neutralise": "unplug",
    "recruit": "user-plus",
    "attack": "crosshair",
    "guard": "shield",
    "execute": "skull",
    "write": "feather",
    "hide": "eye-off",
    "retrieve": "archive-restore",
    "destroy": "book-x",
    "discard": "trash-2",
    "gather": "ear",
    "inquest": "footprints",
    "find_name": "id-card",
    "find_faction": "flag",
    "find_enemy_sponsors": "binoculars",
    "give": "hand-coins",
    "release": "door-open",
    "hand_over": "gift",
    "pass": "arrow-right-left",
}
#: An attack on the faction's own captive.
RESCUE = "lock-open"

SKILL_ICONS = {"force": "sword", "robbery": "banknote", "investigation": "search", "sponsors": "handshake"}

KINDS = {"sect": "eye", "mafia": "hat-glasses", "police": "siren"}

_CLASSES = {
    "gopokid": "spray-can",
    "supporter": "megaphone",
    "follower": "flame",
    "bandit": "venetian-mask",
    "fighter": "hand-fist",
    "engineer": "wrench",
    "analyst": "brain",
}


def of_class(class_: str, stats: Stats | None = None) -> str:
    """A class of the GM's own has the icon of what it does best."""
    own = SKILL_ICONS[max(SKILLS, key=lambda skill: getattr(stats, skill))] if stats else "user"
    return _CLASSES.get(class_, own)
