"""What a seat's turn sheet is made of. Like its pages, it comes from the desk and never from the state."""

from gm.contract.rules import Json
from mafia.web.player.card import card
from mafia.web.player.desk import Desk
from mafia.web.player.questions import QuestionBuilder
from mafia.web.player.seating import seat_tiles
from mafia.web.player.thread import since_last_move
from mafia.wording import phases


def turn_sheet(desk: Desk) -> Json:
    view = desk.view
    if not view.role:
        return {"desk": desk}
    return {
        "desk": desk,
        "card": card(desk),
        "chapters": since_last_move(desk),
        "seat_tiles": seat_tiles(desk),
        "about": phases.about(view),
        # Not `has_the_move`, which is false for a GM who only reads the sheet.
        "asked": desk.is_open and not desk.has_posted,
        "speaks": "speech" in view.options and view.seat not in view.muted,
        "questions": list(QuestionBuilder(view, desk.narrator, {}).questions()),
        "decider": view.decider and view.decider != view.seat and desk.narrator.who(view.decider),
    }
