"""A seat's role card, with all that it alone has learned."""

from dataclasses import dataclass

from mafia.rules.teams import team_of
from mafia.rules.view import SeatView
from mafia.web.player.desk import Desk
from mafia.wording import cards, terms
from mafia.wording.events import Line

#: The events that the card's face already shows.
_ON_ITS_FACE = ("dealt", "met")


@dataclass(frozen=True)
class Card:
    role: str
    icon: str
    team: str
    explanation: str
    goal: str
    #: Each ally, his role's name, and all else that the seat knows of him.
    allies: list[tuple[str, str, SeatView]]
    uses_left: list[tuple[str, int]]
    #: What the seat was told in secret, and when.
    learned: list[tuple[str, Line]]
    face_up: bool


def card(desk: Desk) -> Card:
    view, narrator = desk.view, desk.narrator
    assert view.role, "The cards are not dealt yet."
    secrets = [event for report in desk.reports for event in report.events if event["to"] != "all"]
    met = {seat for event in secrets if event["code"] == "met" for seat, _role in event["data"]["members"]}
    return Card(
        role=narrator.role(view.role),
        icon=terms.role_icon(view.role),
        team=team_of(view.role),
        explanation=cards.explain(view.role, view.variant, view.settings),
        goal=cards.goal(view.role),
        allies=[
            (narrator.who(seen.seat), narrator.role(seen.role), seen)
            for seen in view.seats
            if seen.role and seen.seat in met - {view.seat}
        ],
        uses_left=[(terms.ability_name(ability), left) for ability, left in view.uses_left.items()],
        learned=[
            (terms.word_time(event["day"], event["night"]), narrator.line(event))
            for event in secrets
            if event["code"] not in _ON_ITS_FACE
        ],
        face_up=not view.winner and (view.step == "introduction" or _has_just_turned(desk)),
    )


def _has_just_turned(desk: Desk) -> bool:
    """True from a trade until the turned player next sends something, so that he cannot miss it."""
    turned = (each.turn for each in desk.reports if any(e["code"] == "turned" for e in each.events))
    return any(not desk.seat.submissions.filter(turn__number__gt=turn.number).exists() for turn in turned)
