"""The entries of a game's log."""

from django.utils.translation import gettext as _

from gm.models import Act
from gm.registry import kind_of
from gm.wording.turns import word_turn


def word_act(act: Act) -> str:
    """Plain text. The page shows the author beside it."""
    return _about_turns(act) or _about_clock_and_seats(act) or act.code


def _about_turns(act: Act) -> str:
    match act.code:
        case "imported":
            return _("The game was imported from a file.")
        case "sandbox":
            return _("The sandbox was made.")
        case "exported" if act.signature:
            return _("A GM exported the game, with the secret of its dice.")
        case "exported":
            return _("Whoever runs the site exported the game, with the secret of its dice.")
        case "started":
            return _("The game was started.")
        case "settings":
            return _("The settings were changed.")
        case "closed":
            return _("The turn was closed before its deadline.")
        case "retried":
            return _("The turn was tried again.")
        case "wrote":
            return _("The news, the notes or the answers were changed.")
        case "published":
            return _("Draft %(draft)s was published.") % {"draft": act.data["draft"]}
        case "ruled" | "unruled":
            ruling = {
                "ruling": kind_of(act.game).wording.ruling(act.data["content"]),
                "reason": act.data["reason"],
            }
            made = _("Ruling: %(ruling)s Reason: %(reason)s")
            return (made if act.code == "ruled" else _("Ruling removed: %(ruling)s")) % ruling
        case "reopened" if kind_of(act.game).phased:
            return _("The phase is open again. The GM may have seen how it would have ended.")
        case "taken_back" if kind_of(act.game).phased:
            text = _("The GM has taken “%(phase)s” back to correct it. What was sent since then is kept.")
            return text % {"phase": word_turn(act.game, act.turn)}
        case "reopened":
            return _("The turn is open for orders again. Its dice are fixed, and the GM may have seen them.")
        case "taken_back":
            text = _("The GM has taken turn %(turn)s back to correct it. Orders sent since then are kept.")
            return text % {"turn": act.turn}
        case "stepped_back":
            return _("A step was taken back at the table.")
        case "finalised":
            return _("The game was finalised: all its secrets are open.")
    return ""


def _about_clock_and_seats(act: Act) -> str:
    texts = {
        "extended": _("The deadline was extended."),
        "paused": _("The game was paused."),
        "resumed": _("The game was resumed."),
        "grace": _("Not everybody had sent orders, so the deadline was extended."),
        "outage": _("The site was down, so the lost time was given back."),
        "clock": _("The site's clock was wrong and has been corrected."),
        "returned": _("The turn is open again, and has lost none of its time."),
        "message_removed": _("A message was removed."),
        "seat_added": _("%(seat)s was added."),
        "seat_dropped": _("%(seat)s was dropped."),
        "invited": _("%(seat)s has a new invitation link."),
        "seated": _("%(player)s now plays %(seat)s."),
        "through_gm": _("%(player)s plays %(seat)s through the GM."),
        "described": _("The description of %(seat)s was changed."),
        "sheet_sent": _("The turn sheet of %(seat)s was sent."),
        "sheet_unsent": _("The turn sheet of %(seat)s was marked as not sent."),
        "resigned": _("%(player)s has resigned from %(seat)s."),
        "bot_seated": _("A bot now plays %(seat)s."),
        "bot_left": _("The bot no longer plays %(seat)s."),
        "replaced": _("%(player)s no longer plays %(seat)s. The GM is inviting a new player."),
        "orders_dropped": _("The saved orders of %(seat)s were dropped."),
        "entered": _("Orders were entered for %(seat)s."),
        "page_opened": _("The game has a public page now: anybody can read its rules and its public news."),
        "page_withdrawn": _("The game's public page was withdrawn."),
        "co_gm_invited": _("A link for a co-GM was made."),
        "co_gm_uninvited": _("The link for a co-GM was withdrawn."),
        "co_gm_joined": _("%(name)s is now a co-GM, and sees every secret."),
        "co_gm_left": _("%(name)s is no longer a co-GM."),
    }
    if kind_of(act.game).phased:
        texts |= {
            "grace": _("Not everybody had moved, so the deadline was extended."),
            "orders_dropped": _("The saved move of %(seat)s was dropped."),
            "entered": _("A move was entered for %(seat)s."),
        }
    data: dict[str, object] = act.data
    if "seat" in data:
        data = data | {"seat": data["title"] or _("Seat %(number)s") % {"number": data["seat"]}}
    stand_in = " " + _("A bot stands in.") if data.get("bot") else ""
    return str(texts.get(act.code) or kind_of(act.game).wording.log.get(act.code, "")) % data + stand_in
