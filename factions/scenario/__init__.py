"""What-if turns: a position and its orders, written in a file, run through the engine of real games."""

from factions.scenario.running import Adjudication, adjudicate

__all__ = ["Adjudication", "adjudicate"]
