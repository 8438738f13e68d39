"""Why a submission or a ruling was refused, and what a ruling says."""

from django.utils.translation import gettext as _

from gm.contract.rules import Json, Problem, Refused
from mafia.rules import rulings
from mafia.wording.terms import OFFENCES


def word_problem(problem: Problem) -> str:
    texts = {
        "bad_name": _("Give a name of at most %(most)s characters."),
        "name_taken": _("Somebody at this table already has that name."),
        "seat_count": _("This game is for %(allowed)s players, not %(seats)s."),
        "no_part": _("You have no part in this turn, so this was not saved."),
        "not_offered": _("That cannot be done now."),
        "not_a_choice": _("That is not one of the choices."),
        "wrong_count": _("Pick exactly %(count)s different seats from those offered, or none."),
        "one_in_each_row": _("Pick one in each row."),
        "one_seat": _("Pick one seat."),
        "bad_speech": _("A speech is text of at most %(most)s characters."),
        "muted": _("Your third foul costs you this speech."),
        "one_action": _("The mafia take only one action a night."),
        "nominated": _("That seat is already nominated. You may name another."),
        "bad_ruling": _("That is not a ruling of this game."),
        "dealt": _("The cards must be one of the game's line-ups, and are dealt only once."),
        "over": _("The game is over by then."),
        "only_a_draw": _("The GM can end this game only in a draw."),
        "no_such_seat": _("There is no such seat."),
        "disqualified": _("That seat is already disqualified."),
        "no_fouls": _("This game has no fouls."),
        "no_foul": _("That seat has no foul."),
    }
    allowed = " / ".join(map(str, problem.data.get("allowed", [])))
    return texts[problem.code] % (problem.data | {"allowed": allowed})


def word_ruling(content: Json) -> str:
    """Raises ValueError if the content is not a ruling of this game."""
    try:
        ruling = rulings.read(content)
    except Refused:
        raise ValueError("not a ruling of this game") from None
    match ruling:
        case rulings.Foul(seat=seat, offence=offence):
            return _("A foul to seat %(seat)s: %(offence)s.") % {"seat": seat, "offence": OFFENCES[offence]}
        case rulings.Pardon(seat=seat):
            return _("One foul is taken off seat %(seat)s.") % {"seat": seat}
        case rulings.Disqualify(seat=seat):
            return _("Seat %(seat)s is disqualified.") % {"seat": seat}
        case rulings.Deal():
            return _("The roles were dealt with real cards.")
        case rulings.End():
            return _("The game ends in a draw.")
    return _("The phase was interrupted for a ruling, and goes on afterwards.")
