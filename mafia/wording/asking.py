"""What a player's page says of the open phase, and how it puts each question."""

from django.utils.translation import gettext as _

from gm.wording.text import say
from mafia.rules.roles import SPORT
from mafia.rules.view import View
from mafia.wording.events import Narrator
from mafia.wording.terms import ACTIONS


def about(view: View) -> str:
    """The same for every seat."""
    defence = _("Each suspect defends himself twice. Then the bazpors decides on a special vote.")
    last_word = _("Whoever leaves has a last word.")
    vote = _("Votes are hidden until the phase closes, and then shown by name.")
    return {
        "introduction": _("Read your card. The mafia meet tonight, and nobody is shot."),
        "speeches": _("Each living seat speaks once."),
        "tie_speeches": _("Each of the tied speaks once more before the revote."),
        "last_word": last_word,
        "victims_word": last_word,
        "first_defence": defence,
        "second_defence": defence,
        "defence": _("Each defendant speaks before the vote."),
        "choice": _("The bazpors decides in secret. Everybody confirms, so that nothing gives him away."),
        "night": _("Everybody confirms the night, so that nothing gives away who acts in it."),
    }.get(view.step, vote)


def question(name: str, view: View, narrator: Narrator) -> tuple[str, str]:
    """Its label and its hint, by its field's name."""
    if name == "vote":
        return _("Who should leave?"), _vote(view, narrator)
    if name == "remove_all":
        label = say(_("Should all of these leave: %(seats)s?"), seats=narrator.all(view.candidates))
        return label, _("It takes more than half of the living. A vote that is not cast counts as no.")
    if name == "accuse":
        hint = _("Tick any number, or nobody. Accusations needed to stand trial: %(number)s.")
        return _("Whom do you accuse?"), hint % {"number": view.threshold}
    parts = {
        "guess_seat": (_("Whose role do you guess?"), ""),
        "guess_role": (_("His role"), _("If you are right, he leaves. Right or wrong, the guess is spent.")),
        "trade_give": (_("Whom do you give up?"), _("He leaves, whatever happens.")),
        "trade_target": (_("Whom do you try to turn?"), _("Only a citizen or the rooyintan turns.")),
    }
    return parts.get(name) or (str(ACTIONS[name]), _hints(view).get(name, ""))


def _vote(view: View, narrator: Narrator) -> str:
    if view.variant == SPORT:
        text = _("A vote that is not cast goes to the last nominee, %(who)s.")
        return say(text, who=narrator.who(view.candidates[-1]))
    if view.step == "special_vote":
        return _("The one with more votes leaves, and his card is shown. A vote not cast counts for nobody.")
    text = _("Votes needed to leave: %(number)s. A vote not cast counts for nobody.")
    return text % {"number": view.threshold}


def _hints(view: View) -> dict[str, str]:
    agree = _("It kills only if every living black picks the same seat.")
    return {
        "nominate": _("Nominees are voted on in the order in which they were named."),
        "best_move": _("Tick the three whom you take for black, or nobody."),
        "proceed": _("If you say nothing, it goes on. Cancelling does not give the ability back."),
        "shot": agree if view.variant == SPORT else "",
        "sniper": _("You have one bullet. If you aim at a townsman, you die."),
        "suspects": _("Tick two, or nobody to keep the interrogation for another night."),
    }


def nothing(name: str) -> str:
    """The label of picking none of a question's choices."""
    if name in ("vote", "remove_all"):
        return _("Abstain")
    return _("No answer") if name in ("proceed", "guess_role") else _("Nobody")


def answer(name: str, yes: bool) -> str:
    if name == "proceed":
        return _("Hold the special vote") if yes else _("Cancel it")
    return _("All leave") if yes else _("All stay")
