"""What everything that a player sends has in common."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from factions.rules.matching import fold

MAX_TYPED = 80


def tidy(text: str) -> str:
    """The text on one line, without the control characters that a database or a terminal would choke on."""
    kept = (" " if unicodedata.category(letter) in {"Cc", "Cs"} else letter for letter in text)
    return " ".join("".join(kept).split())


#: A code or name as a player typed it.
Typed = Annotated[str, Field(max_length=MAX_TYPED), AfterValidator(tidy)]
#: A new code or name. One that nobody could type, such as a lone dash, counts as blank.
Named = Annotated[Typed, AfterValidator(lambda text: text if fold(text) else "")]


class Shape(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", serialize_by_alias=True)
