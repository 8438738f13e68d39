"""A clause on its way to being orders."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from factions.rules.world import Mode
from factions.text.doubts import Aside, Doubt, Why, about
from factions.text.parsed import Parse
from factions.text.tokens import Token
from gm.contract.rules import Json


@dataclass(eq=False)
class Draft:
    """It has an aside, a doubt or neither."""

    parse: Parse
    aside: Aside | None = None
    doubt: Doubt | None = None
    group: list[str] = field(default_factory=list)
    orders: list[Json] = field(default_factory=list)
    #: The standing defence mode or receiver that it sets.
    settings: dict[str, Mode | str] = field(default_factory=dict)

    @property
    def live(self) -> bool:
        return not (self.aside or self.doubt)

    @property
    def marks(self) -> set[str]:
        return self.parse.clause.marks

    @property
    def tokens(self) -> Sequence[Token]:
        return self.parse.clause.tokens

    @property
    def acts(self) -> bool:
        """Whether it has the shape of an order, sure or not."""
        return bool(self.parse.sense and (self.parse.doers or self.parse.aim)) and not self.aside

    def flag(self, why: Why) -> None:
        self.aside, self.doubt = None, about(why, None)


def codes_of(people: Sequence[Token]) -> set[str]:
    return {token.named[0].text for token in people if len(token.named) == 1}
