"""A player's message as orders. Nothing is guessed, and every piece of it is accounted for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from factions.rules.classes import recruitable
from factions.rules.plan import AnyOrder, Plan, check_orders
from factions.text import vocabulary
from factions.text.context import drafts_of
from factions.text.cutting import clauses
from factions.text.doubts import Aside, Doubt, Unsure
from factions.text.drafts import Draft
from factions.text.lexing import quote
from factions.text.mentions import mentions
from factions.text.names import Names
from factions.text.orders import Builder
from factions.text.people import Staffing, stopped
from factions.text.senses import AIMS
from factions.text.tokens import STOPS, Token
from factions.text.writing import class_word
from gm.contract.rules import Json

#: So many targets are offered for an order that names none.
_MOST_CHOICES = 8
_EDGES = {"comma", "link", "dash", *STOPS} - {"question"}


@dataclass
class Piece:
    """A stretch of the message. It gave orders or settings, needs a question, or is plainly no order."""

    start: int
    end: int
    orders: list[Json] = field(default_factory=list)
    settings: Json = field(default_factory=dict)
    doubt: Doubt | None = None
    aside: Aside | None = None
    #: Whom it names, sure or not.
    people: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Reading:
    text: str
    pieces: list[Piece]
    #: Legal as a list, and in the order in which they are to be saved.
    orders: list[Json]
    #: The characters whom it gives an order, tells to idle, or speaks of in a piece that needs a question.
    told: set[str]
    #: Who is told not to do what, as codes and kinds of order.
    stopped: set[tuple[str, str]]

    def leaves(self, order: Json) -> list[str]:
        """Those of an earlier order's group of whom the message says nothing."""
        return [
            code for code in order["by"] if code not in self.told and (code, order["do"]) not in self.stopped
        ]

    @property
    def settings(self) -> Json:
        return {key: value for piece in self.pieces for key, value in piece.settings.items()}

    @property
    def unread(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.doubt]

    def shown(self, piece: Piece) -> str:
        return self.text[piece.start : piece.end]

    def mends(self, piece: Piece) -> dict[str, str]:
        """Each choice that the piece's doubt offers, and the piece as it would then read."""
        doubt, text = piece.doubt, self.text
        if doubt and doubt.span and piece.start <= doubt.span[0] < piece.end:
            before, after = text[piece.start : doubt.span[0]], text[doubt.span[1] : piece.end]
        else:
            before, after = self.shown(piece) + " ", ""
        return {choice: before + choice + after for choice in (doubt.choices if doubt else ())}


def read(text: str, names: Names) -> Reading:
    tokens = mentions(text, names)
    drafts = drafts_of(clauses(tokens, names))
    told = Staffing(drafts, names).staff()
    builder = Builder(names)
    for draft in drafts:
        try:
            if draft.live:
                builder.build(draft)
        except Unsure as unsure:
            draft.doubt = unsure.doubt
    orders = _legal(drafts, names)
    struck = [
        Piece(each.start, each.end, aside="struck" if each.kind == "struck" else "cited")
        for each in tokens
        if each.kind in ("struck", "cited")
    ]
    pieces = sorted([*_pieces(drafts, names), *struck], key=lambda piece: piece.start)
    return Reading(text, _joined(pieces, text), orders, told, stopped(drafts, names))


def _legal(drafts: Sequence[Draft], names: Names) -> list[Json]:
    """The orders that the rules accept. The others' drafts get the refusal for a doubt."""
    receivers = [draft.settings["receiver"] for draft in drafts if "receiver" in draft.settings]
    receiver = receivers[-1] if receivers else names.view.receiver
    listed = [(draft, each) for draft in drafts for each in _shaped(draft)]
    # A message may tell of a pass after the use that needs it.
    passes_first = sorted(listed, key=lambda pair: pair[1].do != "pass")
    ways = [
        (way, check_orders(names.view, [order for _, order in way], receiver))
        for way in (listed, passes_first)
    ]
    way, checks = min(ways, key=lambda pair: sum(bool(each.refusal) for each in pair[1]))
    for (draft, _order), checked in zip(way, checks, strict=True):
        if checked.refusal:
            draft.doubt, draft.orders = Doubt("refused", refusal=checked.refusal), []
    return [order.model_dump(mode="json") for draft, order in way if draft.live]


def _shaped(draft: Draft) -> list[AnyOrder]:
    shaped = [Plan.model_validate({"orders": [order]}).orders[0] for order in draft.orders]
    draft.orders = [order.model_dump(mode="json") for order in shaped]
    return shaped


def _pieces(drafts: Sequence[Draft], names: Names) -> Iterator[Piece]:
    busy = {code for draft in drafts for order in draft.orders for code in order["by"]}
    for draft in drafts:
        if words := [token for token in draft.tokens if token.kind not in _EDGES]:
            doubt, aside = _with_choices(draft, names), draft.aside
            if _only_talks_of(draft, busy) or (aside == "talk" and not doubt):
                doubt, aside = None, "talk"
            yield Piece(
                words[0].start, words[-1].end, draft.orders, dict(draft.settings), doubt, aside, draft.group
            )


def _only_talks_of(draft: Draft, busy: set[str]) -> bool:
    """Whether it is a remark on people who have their orders elsewhere."""
    parsed = draft.parse
    remark = draft.doubt and draft.doubt.why == "no_action" and parsed.clause.unknown > 1 and not parsed.cues
    return (
        bool(remark and parsed.people)
        and not draft.marks - {"he", "him"}
        and all(_is_busy(each, busy) for each in parsed.people)
    )


def _is_busy(token: Token, busy: set[str]) -> bool:
    return len(token.named) == 1 and token.named[0].text in busy


def _with_choices(draft: Draft, names: Names) -> Doubt | None:
    doubt, do = draft.doubt, draft.parse.do
    if not doubt or doubt.why != "no_target" or do not in AIMS:
        return doubt
    if do == "recruit":
        words = vocabulary.written(names.view.settings.language)
        recruiters = [names.members[code].class_ for code in draft.group[:1] if code in names.members]
        table, kind = names.view.settings.classes, names.view.kind
        wanted = (class_ for each in recruiters for class_ in recruitable(table, each, kind))
        return doubt._replace(choices=[class_word(class_, words) for class_ in wanted])
    return doubt._replace(choices=[quote(each.text) for each in names.having(AIMS[do][0])[:_MOST_CHOICES]])


def _joined(pieces: list[Piece], text: str) -> list[Piece]:
    """Neighbours that are both talk or quoted are one piece, as are those that share one doubt."""
    joined: list[Piece] = []
    for piece in pieces:
        last = joined[-1] if joined else None
        between = text[last.end : piece.start] if last else ""
        talk = last and last.aside == piece.aside and piece.aside in ("talk", "cited")
        shared = (
            last
            and piece.doubt
            and piece.doubt == last.doubt
            and piece.doubt.why in ("condition", "question", "undecided", "tangled")
        )
        if last and (talk or (shared and not set(between + text[last.end - 1]) & set(".!?;\n"))):
            last.end = piece.end
        else:
            joined.append(piece)
    if joined and all(piece.aside == "talk" for piece in joined):
        joined[0].aside, joined[0].doubt = None, Doubt("no_action")
    return joined
