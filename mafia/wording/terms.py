"""The names of roles, phases, actions and offences."""

from dataclasses import replace

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from gm.web.pictures import icon
from mafia.rules.bazpors.roles import NIGHT_ORDER
from mafia.rules.state import NIGHTS
from mafia.wording.roles import ROLE_WORDS, ActionWords

Names = dict[str, StrOrPromise]

_ROLES = [(role, words) for its in ROLE_WORDS.values() for role, words in its.items()]
ROLES: Names = {role: words.name for role, words in _ROLES}
_ICONS: dict[str, str] = {role: words.icon for role, words in _ROLES}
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

#: By the keys of a submission: what any seat can do by day, and then the roles' own actions.
ACTIONS: dict[str, ActionWords] = {
    "speech": ActionWords(_("Speech")),
    "nominate": ActionWords(
        _("Nomination"), _("Nominees are voted on in the order in which they were named.")
    ),
    "best_move": ActionWords(_("Best move"), _("Tick the three whom you take for black, or nobody.")),
    "vote": ActionWords(pgettext_lazy("action", "Vote")),
    "remove_all": ActionWords(
        _("Vote on removing all"), answers={True: _("All leave"), False: _("All stay")}
    ),
    "accuse": ActionWords(_("Accusations")),
    **{key: action for _role, words in _ROLES for key, action in words.actions.items()},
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

#: Whole phrases, since a role's name cannot be declined into one.
_CLUB_ACTIONS = ACTIONS | {
    "sheriff": replace(ACTIONS["sheriff"], name=_("The class monitor's check")),
    "don": replace(
        ACTIONS["don"],
        name=_("The philosophy lecturer's check"),
        answers={True: _("the class monitor"), False: _("not the class monitor")},
    ),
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


def action(key: str, club_names: bool) -> ActionWords:
    return (_CLUB_ACTIONS if club_names else ACTIONS)[key]


def role_icon(role: str) -> str:
    return icon(_ICONS[role])


def ability_name(ability: str) -> str:
    keys = {action.ability.name: action.key for action in NIGHT_ORDER if action.ability}
    return str(ACTIONS[keys[ability]].ability)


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
    """A phase's title, from the name that `mafia.rules.game.phase_of` gave it."""
    step, day, *speaker = name.split()
    parts = [word_time(int(day), step in NIGHTS), *([] if step in NIGHTS else [str(STEPS[step])])]
    return " · ".join([*parts, *(gettext("Seat %(number)s") % {"number": seat} for seat in speaker)])
