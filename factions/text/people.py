"""Who carries out each order: first those who are named, then so many of a class, then "the rest"."""

from collections import Counter
from collections.abc import Sequence

from factions.text.doubts import Unsure, about
from factions.text.drafts import Draft
from factions.text.lexing import quote
from factions.text.names import Names
from factions.text.nearby import is_class
from factions.text.parsing import BY_THE_CARRIER
from factions.text.senses import NO_ACTION
from factions.text.tokens import Token


def one_of(token: Token, names: Names) -> str:
    """The code of the one person that is meant. Raises Unsure."""
    codes = [each.text for each in token.named]
    if is_class(token):
        codes = [member.code for member in names.view.free if member.class_ == token.meaning]
    if len(codes) != 1:
        raise Unsure(about("ambiguous" if codes else "unknown_person", token, list(map(quote, codes))))
    return codes[0]


class Staffing:
    def __init__(self, drafts: Sequence[Draft], names: Names) -> None:
        self.names = names
        self.drafts = [draft for draft in drafts if draft.parse.do not in NO_ACTION]
        self.carriers = [notebook.carrier for notebook in names.view.notebooks]
        #: Who has an order, sure or not, or is told to idle.
        self.taken: set[str] = set()
        #: Who may have one, for all that can be told.
        self.unsure: set[str] = set()

    def staff(self) -> set[str]:
        """Fill each draft's group, and give all who have been told what to do."""
        for stage in (self._by_name, self._by_count, self._whole_classes, self._the_rest):
            for draft in self.drafts:
                if (
                    draft.aside is None
                    or draft.parse.do == "idle"
                    or (not draft.parse.sense and draft.aside == "negated")
                ):
                    try:
                        stage(draft)
                    except Unsure as unsure:
                        draft.doubt = draft.doubt or (None if draft.aside else unsure.doubt)
        self._flag_those_named_twice()
        return self.taken

    def _mentioned(self, draft: Draft) -> list[Token]:
        return draft.parse.doers if draft.parse.sense and not draft.aside else draft.parse.people

    def _by_name(self, draft: Draft) -> None:
        named = [token for token in self._mentioned(draft) if token.meaning == "person"]
        for token in named:
            codes = [each.text for each in token.named]
            (self.taken if len(codes) == 1 and not token.weak else self.unsure).update(codes)
        draft.group += (one_of(token, self.names) for token in named)

    def _by_count(self, draft: Draft) -> None:
        for token in filter(is_class, self._mentioned(draft)):
            if count := token.count or (not token.plural):
                idle = self._idle(draft, token)
                uses_notebook = draft.parse.do in BY_THE_CARRIER or "notebook" in draft.parse.cues
                # Those of a class are alike, but for the one who carries a notebook.
                idle.sort(key=lambda code: (code in self.unsure, (code in self.carriers) != uses_notebook))
                self._give(draft, token, idle[:count], count)

    def _whole_classes(self, draft: Draft) -> None:
        for token in filter(is_class, self._mentioned(draft)):
            if token.plural and not token.count:
                self._give(draft, token, self._idle(draft, token))

    def _the_rest(self, draft: Draft) -> None:
        for token in self._mentioned(draft):
            if token.meaning in ("rest", "all") and draft.acts:
                self._give(draft, token, self._idle(draft, token))

    def _idle(self, draft: Draft, token: Token) -> list[str]:
        parsed = draft.parse
        left_out = {one_of(each, self.names) for each in parsed.excepted if each.meaning == "person"}
        if parsed.aim and parsed.aim.kind == "who" and parsed.do == "guard":
            left_out.update(each.text for each in parsed.aim.named)
        left_out |= self.taken
        free = (each for each in self.names.view.free if each.class_ == token.meaning or not is_class(token))
        idle = [each for each in free if each.code not in left_out]
        for excepted in filter(is_class, parsed.excepted):
            of_it = [each for each in idle if each.class_ == excepted.meaning][-(excepted.count or 0) :]
            idle = [each for each in idle if each not in of_it]
        return [each.code for each in idle[: max(0, len(idle) - parsed.clause.spared)]]

    def _give(self, draft: Draft, token: Token, codes: list[str], least: int = 1) -> None:
        self.taken.update(codes)
        draft.group += codes
        if len(codes) < least:
            raise Unsure(about("too_few", token))
        if self.unsure.intersection(codes):
            raise Unsure(about("rest_unsure", token))

    def _flag_those_named_twice(self) -> None:
        live = [draft for draft in self.drafts if draft.live]
        times = Counter(code for draft in live for code in set(draft.group))
        for draft in live:
            for token in draft.parse.doers:
                if token.meaning == "person" and times[token.named[0].text] > 1:
                    draft.doubt = about("twice", token)


def stopped(drafts: Sequence[Draft], names: Names) -> set[tuple[str, str]]:
    """Who is told not to do what, as codes and kinds of order. "No more robberies" is for everybody."""
    found = set()
    for parsed in (draft.parse for draft in drafts if draft.aside == "negated"):
        meant = {each.meaning for each in parsed.people} | {
            each.text for one in parsed.people for each in one.named
        }
        everybody = not (parsed.people or parsed.clause.things) or meant & {"all", "rest"}
        free = (each for each in names.view.free if everybody or meant & {each.code, each.class_})
        found |= {(member.code, parsed.do) for member in free}
    return found
