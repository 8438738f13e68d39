from gm.models.accounts import SetUpLink, User
from gm.models.games import Game, Invitation, Seat
from gm.models.talk import Bookmark, Message
from gm.models.turns import Draft, Report, Ruling, Submission, Turn

__all__ = [
    "Bookmark",
    "Draft",
    "Game",
    "Invitation",
    "Message",
    "Report",
    "Ruling",
    "Seat",
    "SetUpLink",
    "Submission",
    "Turn",
    "User",
]
