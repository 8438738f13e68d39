"""A stretch of tokens as one clause: its cues, its lists of people, and how well it hangs together."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from factions.text.nearby import is_class
from factions.text.senses import NOUNS
from factions.text.tokens import STOPS, Token

_PREPOSITIONS = ("to", "from", "agent", "except")


@dataclass(slots=True, eq=False)
class Run:
    """People who are listed together."""

    people: list[Token]
    #: The preposition before them, or "with".
    led_by: str
    #: Whether a verb comes before them; and whether right before, with no sign between.
    after_verb: bool
    at_verb: bool
    #: Whether they start a line that follows the verb's.
    under_heading: bool

    @property
    def oblique(self) -> bool:
        return self.people[0].oblique and not self.people[0].count and self.led_by != "agent"


@dataclass(slots=True)
class Clause:
    tokens: Sequence[Token]
    cues: set[str] = field(default_factory=set)
    marks: set[str] = field(default_factory=set)
    runs: list[Run] = field(default_factory=list)
    things: list[Token] = field(default_factory=list)
    strangers: list[Token] = field(default_factory=list)
    counts: list[int] = field(default_factory=list)
    #: How many are left out, as in "all but one".
    spared: int = 0
    unknown: int = 0
    #: The ends of sentences and of lines that it runs over, and the commas outside a list of people.
    stops: int = 0
    lines: int = 0
    commas: int = 0
    #: What speaks against it being one clause, whatever it means.
    strain: float = 0


class _Scan:
    """One pass over a clause's tokens."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.clause = Clause(tokens)
        self.verb = self.at_verb = self.listing = self.bracketed = self.started = False
        self.led_by = ""
        #: The signs since the last word, and the one that the list of people was last joined by.
        self.gap: list[Token] = []
        self.joined_by = ""
        #: Of the part between two commas: its unknown words, and whether it has a verb or anything else.
        self.part_unknown, self.part_verb, self.part_known = 0, False, False
        self.parts = 0
        for token in tokens:
            self._take(token)
        self._end_part(last=True)

    def _take(self, token: Token) -> None:
        if token.kind in STOPS or token.kind in ("comma", "link"):
            self.gap.append(token)
        elif token.kind in ("dash", "open"):
            self.listing, self.at_verb = (
                each and token.kind == "open" for each in (self.listing, self.at_verb)
            )
            self.bracketed |= token.kind == "open"
        elif token.kind == "who":
            self._who(token)
        elif token.kind == "close":
            self.bracketed = False
        elif token.kind == "number" and self.led_by == "except":
            self.clause.spared, self.led_by = token.count or 0, ""
        elif token.kind not in ("filler", "number"):
            # "Guards and does not sleep" is not a negation of guarding.
            self.clause.strain += 3 * (token.is_("mark", "not") and self.verb and bool(self.gap))
            self._cross(in_list=False)
            self._other(token)

    def _who(self, token: Token) -> None:
        runs, links = self.clause.runs, {each.meaning or each.kind for each in self.gap}
        if in_list := self.listing and self._continues(runs[-1], token, links):
            # A list goes "A, B and C", so a comma after "and" more likely starts another.
            self.clause.strain += ("comma" in links) * (1.2 if self.joined_by == "and" else 0.02)
            self.joined_by = "and" if "and" in links else ""
            runs[-1].people.append(token)
        else:
            led_by = self.led_by or ("with" if "with" in links or {"comma", "and"} <= links else "")
            runs.append(Run([token], led_by, self.verb, self.at_verb, self.verb and "line" in links))
            self.joined_by = ""
        self._cross(in_list)
        recruited = is_class(token) and "recruit" in self.clause.cues and self.at_verb
        self.listing, self.at_verb, self.led_by, self.part_known = not recruited, False, "", True

    def _continues(self, run: Run, token: Token, links: set[str]) -> bool:
        if links & STOPS:
            # Under a heading, people may be listed one to a line.
            return run.under_heading and "line" in links and not self.led_by
        if "word" in links or self.led_by or (run.led_by == "except" and {"comma", "and"} <= links):
            return False
        a_class = is_class(token) and not (token.count or is_class(run.people[-1]))
        if not links and (a_class or run.led_by == "from"):
            return False
        first = run.people[0]
        same_case = (
            token.oblique == first.oblique
            or token.count
            or first.count
            or run.people[-1].oblique == token.oblique
        )
        return bool("with" in links or same_case or (links == {"and"} and not run.after_verb))

    def _other(self, token: Token) -> None:
        clause = self.clause
        if token.kind == "count" and self.led_by == "except":
            clause.spared, self.led_by = token.count or 1, ""
            return
        if token.kind == "count":
            clause.counts += filter(None, [token.count])
            return
        if token.is_("mark", *_PREPOSITIONS):
            self.led_by = token.meaning
            clause.marks |= {token.meaning} & {"except"}
            return
        self.listing &= token.is_("mark", "each", "join")
        if token.kind == "word":
            clause.unknown, self.part_unknown = clause.unknown + 1, self.part_unknown + 1
            return
        self.led_by = ""
        if token.kind == "cue":
            for cue in token.meaning.split():
                self._cue(cue)
        elif token.kind == "mark":
            clause.marks.add(token.meaning)
            # Between two orders it more likely ends the first.
            clause.strain += 0.4 * (token.meaning == "despite" and not (self.verb or clause.runs))
            clause.strain += 6 * (token.meaning == "not" and self.bracketed and self.verb)
        else:
            (clause.things if token.kind == "thing" else clause.strangers).append(token)
            self.part_known, self.at_verb = True, False

    def _cue(self, cue: str) -> None:
        self.clause.strain += 2.2 * (cue in self.clause.cues)
        self.clause.cues.add(cue)
        is_verb = cue not in NOUNS and not cue.startswith("@")
        self.verb, self.at_verb = self.verb or is_verb, is_verb
        self.part_verb, self.part_known = self.part_verb or is_verb, True

    def _cross(self, in_list: bool) -> None:
        """Go over the signs since the last word."""
        kinds, started = [each.kind for each in self.gap], self.started
        by_a_word = any(each.meaning == "word" for each in self.gap)
        self.gap.clear()
        self.started = True
        if started and STOPS.intersection(kinds):
            self.clause.stops += 1
            self.clause.lines += "line" in kinds
            self.clause.strain += 1 if in_list else self._stop_strain(kinds.count("line"))
        elif started and "comma" in kinds and not in_list:
            self.clause.commas += 1
            self.clause.strain += 2 if by_a_word else 0.3
        else:
            return
        self._end_part()
        self.at_verb = False

    def _stop_strain(self, lines: int) -> float:
        if lines > 1:
            return 7
        # A fragment more likely ends the sentence before it than starts the next, unless it names people.
        runs = self.clause.runs
        return 3 if self.clause.cues or (runs and runs[0].led_by == "agent") else 4 if runs and lines else 5.5

    def _end_part(self, last: bool = False) -> None:
        if self.parts or not last:
            # A name among unknown words, commas away from the verb, is only being talked of.
            talk = 1.5 * min(self.part_unknown, 4) if self.part_known else 0.5 * bool(self.part_unknown)
            self.clause.strain += 0 if self.part_verb else talk
        self.parts += 1
        self.part_unknown, self.part_verb, self.part_known = 0, False, False


def clause_of(tokens: Sequence[Token]) -> Clause:
    return _Scan(tokens).clause
