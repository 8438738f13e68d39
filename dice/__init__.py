"""Ten-sided dice that follow from a committed secret, so that anybody can derive them again."""

from dice.keyed import SIDES, Dice, Faces, Key, commitment, compact

__all__ = ["SIDES", "Dice", "Faces", "Key", "commitment", "compact"]
