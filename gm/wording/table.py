"""The log's entries on the clock, and on who sits at the table."""

from django.utils.translation import gettext as _

from gm.models import Act


def word(act: Act) -> str:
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
        "resigned": _("%(player)s has resigned from %(seat)s."),
        "bot_seated": _("A bot now plays %(seat)s."),
        "bot_left": _("The bot no longer plays %(seat)s."),
        "replaced": _("%(player)s no longer plays %(seat)s. The GM is inviting a new player."),
        "orders_dropped": _("The saved orders of %(seat)s were dropped."),
        "entered": _("Orders were entered for %(seat)s."),
        "best_player": _("%(seat)s was named the best player."),
        "no_best_player": _("Nobody is named the best player."),
        "co_gm_invited": _("A link for a co-GM was made."),
        "co_gm_uninvited": _("The link for a co-GM was withdrawn."),
        "co_gm_joined": _("%(name)s is now a co-GM, and sees every secret."),
        "co_gm_left": _("%(name)s is no longer a co-GM."),
    }
    if act.game.kind.word_phase:
        texts |= {
            "grace": _("Not everybody had moved, so the deadline was extended."),
            "orders_dropped": _("The saved move of %(seat)s was dropped."),
            "entered": _("A move was entered for %(seat)s."),
        }
    data: dict[str, object] = act.data
    if "seat" in data:
        data = data | {"seat": data["title"] or _("Seat %(number)s") % {"number": data["seat"]}}
    stand_in = " " + _("A bot stands in.") if data.get("bot") else ""
    return texts.get(act.code, "") % data + stand_in
