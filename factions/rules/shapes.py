"""What everything that a player sends has in common."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from gm.contract.limits import MAX_TYPED
from gm.contract.matching import fold, tidy

#: A code or name as a player typed it.
Typed = Annotated[str, Field(max_length=MAX_TYPED), AfterValidator(tidy)]
#: A new code or name. One that nobody could type, such as a lone dash, counts as blank.
Named = Annotated[Typed, AfterValidator(lambda text: text if fold(text) else "")]


class Shape(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", serialize_by_alias=True)
