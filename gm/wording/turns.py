from django.utils.translation import gettext as _

from gm.models import Act, Game


def word_turn(game: Game, number: int) -> str:
    if not number:
        return _("Set-up")
    if game.kind.word_phase and number in game.phase_names:
        return game.kind.word_phase(game.phase_names[number])
    return _("Turn %(number)s") % {"number": number}


def word(act: Act) -> str:
    match act.code:
        case "imported":
            return _("The game was imported from a file.")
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
            ruling = {"ruling": act.game.kind.word_ruling(act.data["content"]), "reason": act.data["reason"]}
            made = _("Ruling: %(ruling)s Reason: %(reason)s")
            return (made if act.code == "ruled" else _("Ruling removed: %(ruling)s")) % ruling
        case "reopened" if act.game.kind.word_phase:
            return _("The phase is open again. The GM may have seen how it would have ended.")
        case "taken_back" if act.game.kind.word_phase:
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
