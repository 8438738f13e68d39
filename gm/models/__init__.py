from gm.models.accounts import SetUpLink, User
from gm.models.api import Token
from gm.models.applications import Application
from gm.models.clock import Heartbeat
from gm.models.games import Game, Invitation, Seat
from gm.models.log import Act
from gm.models.notices import Channel, Letter, Notice, ServiceFault
from gm.models.people import CoGMInvitation, Departure
from gm.models.sharing import Share
from gm.models.talk import Bookmark, Message
from gm.models.telegram import Chat, ChatAccount, ChatGroup, ChatLink, ChatMessage, ChatSeat, ChatUpdate
from gm.models.turns import Draft, Report, Ruling, Submission, Turn

__all__ = [
    "Act",
    "Application",
    "Bookmark",
    "Channel",
    "Chat",
    "ChatAccount",
    "ChatGroup",
    "ChatLink",
    "ChatMessage",
    "ChatSeat",
    "ChatUpdate",
    "CoGMInvitation",
    "Departure",
    "Draft",
    "Game",
    "Heartbeat",
    "Invitation",
    "Letter",
    "Message",
    "Notice",
    "Report",
    "Ruling",
    "Seat",
    "ServiceFault",
    "SetUpLink",
    "Share",
    "Submission",
    "Token",
    "Turn",
    "User",
]
