"""One thing that a faction has heard, which is what a dossier is made of."""

from typing import Literal, NamedTuple

from gm.contract.matching import fold

Grade = Literal["confirmed", "unconfirmed", "refuted", "hearsay"]


class Statement(NamedTuple):
    """One occasion on which the faction heard or saw something."""

    turn: int
    source: str
    what: str
    about: str
    value: str = ""
    grade: Grade = "confirmed"
    #: Whether it is hearsay that another faction sent, and so in that faction's words.
    received: bool = False

    @property
    def key(self) -> tuple[str, str, str]:
        """Equal for statements that make the same claim."""
        return self.what, fold(self.about), fold(self.value)
