"""What a clause says: which order, by whom and at what."""

from dataclasses import dataclass, field
from functools import cached_property

from factions.text.clauses import Clause, Run
from factions.text.doubts import Doubt, Why, about
from factions.text.senses import AIMS, Sense
from factions.text.tokens import Token

_COSTS: dict[Why, float] = {"no_people": 6, "no_target": 6, "tangled": 8, "no_action": 5, "one_target": 4}


@dataclass(eq=False)
class Parse:
    clause: Clause
    cues: frozenset[str]
    sense: Sense | None = None
    doers: list[Token] = field(default_factory=list)
    #: The lists that the doers are from.
    doing: list[Run] = field(default_factory=list)
    excepted: list[Token] = field(default_factory=list)
    #: What the order is aimed at: a thing, a stranger, one of the faction's people or a class.
    aim: Token | None = None
    notebook: Token | None = None
    #: The faction that a captive is handed to.
    party: Token | None = None
    doubt: Doubt | None = None
    #: How unlikely it is that this was meant as one clause.
    cost: float = 0

    @property
    def do(self) -> str:
        return self.sense.do if self.sense else ""

    @property
    def negated(self) -> bool:
        return "not" in self.clause.marks or self.do == "idle" or self._cancels

    @property
    def _cancels(self) -> bool:
        """As in "cancel the robberies"."""
        return bool("undo" in self.clause.marks and self.do and self.do not in AIMS and not self.clause.runs)

    @property
    def refers(self) -> bool:
        """Whether a pronoun may stand for its aim."""
        return "@it" in self.cues or bool("he" in self.clause.marks and self.doers)

    @cached_property
    def people(self) -> list[Token]:
        """All who are mentioned. "All" is mostly some other word, unless nobody else is."""
        everybody = [token for run in self.clause.runs for token in run.people]
        return [token for token in everybody if token.meaning != "all"] or everybody

    def flag(self, why: Why, token: Token | None = None) -> None:
        self.cost += _COSTS.get(why, 3)
        self.doubt = self.doubt or about(why, token)
