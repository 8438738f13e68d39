"""The names of roles, phases, actions and offences."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from mafia.rules.state import NIGHTS

Names = dict[str, StrOrPromise]

ROLES: Names = {
    "citizen": pgettext_lazy("role", "citizen"),
    "sheriff": pgettext_lazy("role", "sheriff"),
    "mafia": pgettext_lazy("role", "mafia"),
    "don": pgettext_lazy("role", "don"),
    "godfather": pgettext_lazy("role", "godfather"),
    "nato": pgettext_lazy("role", "nato"),
    "shayad": pgettext_lazy("role", "shayad"),
    "detective": pgettext_lazy("role", "detective"),
    "doctor": pgettext_lazy("role", "doctor"),
    "bazpors": pgettext_lazy("role", "bazpors"),
    "mohaghegh": pgettext_lazy("role", "mohaghegh"),
    "rooyintan": pgettext_lazy("role", "rooyintan"),
    "sniper": pgettext_lazy("role", "sniper"),
}
CLUB_ROLES: Names = {
    "citizen": pgettext_lazy("role", "miner"),
    "sheriff": pgettext_lazy("role", "class monitor"),
    "mafia": pgettext_lazy("role", "lecturer"),
    "don": pgettext_lazy("role", "philosophy lecturer"),
}
TEAMS: Names = {"town": pgettext_lazy("team", "town"), "mafia": pgettext_lazy("team", "mafia")}
WINNERS: Names = {"town": _("The town wins"), "mafia": _("The mafia win"), "draw": _("It is a draw")}
ENDINGS: Names = {
    "no_mafia": _("No mafia is left."),
    "parity": _("The mafia are at least as many as the town."),
    "quiet": _("Too many nights have passed with no exit."),
    "gm": _("The GM has ended the game."),
}

STEPS: Names = {
    "speeches": _("Speeches"),
    "vote": pgettext_lazy("phase", "Vote"),
    "tie_speeches": _("The tied speak"),
    "revote": _("Revote"),
    "ballot": _("Vote on removing all"),
    "last_word": _("Last word"),
    "victims_word": _("The victim's last word"),
    "first_defence": _("Interrogation, first defence"),
    "second_defence": _("Interrogation, second defence"),
    "choice": _("The bazpors decides"),
    "special_vote": _("Special vote"),
    "accusations": _("Accusations"),
    "defence": _("The defendants speak"),
}

#: By the keys of a submission.
ACTIONS: Names = {
    "speech": _("Speech"),
    "nominate": _("Nomination"),
    "best_move": _("Best move"),
    "vote": pgettext_lazy("action", "Vote"),
    "remove_all": _("Vote on removing all"),
    "accuse": _("Accusations"),
    "proceed": _("Going on to the special vote"),
    "shot": _("Shot"),
    "don": _("The don's check"),
    "sheriff": _("The sheriff's check"),
    "link": _("The mohaghegh's link"),
    "guess": _("Nato's guess"),
    "trade": _("Trade"),
    "shayad": _("The shayad's pick"),
    "detective": _("The detective's check"),
    "sniper": _("The sniper's shot"),
    "doctor": _("The doctor's save"),
    "suspects": _("The bazpors's suspects"),
}
ABILITIES: Names = {
    "guess": ACTIONS["guess"],
    "trade": ACTIONS["trade"],
    "sniper": _("The sniper's bullet"),
    "self_save": _("The doctor's saves of himself"),
    "suspects": _("Interrogation"),
}

OFFENCES: Names = {
    "out_of_turn": _("talking out of turn"),
    "gestures": _("excessive gestures"),
    "honestly": _("the word “honestly”"),
    "foreign": _("a foreign phrase"),
    "hand_back": _("pulling a hand back in a vote"),
    "disrespect": _("disrespect or an appeal to the GM"),
    "other": _("another reason"),
    "oath": _("an oath or a bet"),
    "insult": _("an insult or aggression"),
    "night_signal": _("a signal at night"),
}

CAUSES: Names = {
    "vote": _("voted out"),
    "special_vote": _("voted out by the special vote"),
    "shot": _("shot by the mafia"),
    "guess": _("named by nato"),
    "trade": _("given up in a trade"),
    "sniper": _("shot by the sniper"),
    "misfire": _("aimed at a townsman"),
    "link": _("linked to the mohaghegh"),
    "disqualified": _("disqualified"),
}


def role_name(role: str, club_names: bool = False) -> str:
    return str((CLUB_ROLES if club_names else ROLES)[role])


def word_time(day: int, night: bool) -> str:
    if not day:
        return gettext("The introduction night")
    return (gettext("Night %(number)s") if night else gettext("Day %(number)s")) % {"number": day}


#: What the Mafia games write in a game's log.
LOG_ENTRIES = {
    "best_player": _("%(seat)s was named the best player."),
    "no_best_player": _("Nobody is named the best player."),
}


def word_phase(name: str) -> str:
    """From a name that `mafia.rules.game.phase_of` gave."""
    step, day, *speaker = name.split()
    parts = [word_time(int(day), step in NIGHTS), *([] if step in NIGHTS else [str(STEPS[step])])]
    return " · ".join([*parts, *(gettext("Seat %(number)s") % {"number": seat} for seat in speaker)])
