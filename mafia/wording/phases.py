"""What a player's page says of the open phase, and how it puts each question."""

from django.utils.translation import gettext as _

from gm.wording.text import say
from mafia.rules.options import Input
from mafia.rules.roles import SPORT
from mafia.rules.view import View
from mafia.wording.events import Narrator
from mafia.wording.terms import ACTIONS


def about(view: View) -> str:
    """What the open phase is for, in words that are the same for every seat."""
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


def question(key: str, part: str, view: View, narrator: Narrator) -> tuple[str, str]:
    """The label and the hint for a key of a submission, or for one part of it."""
    if key == "vote":
        return _("Who should leave?"), _vote(view, narrator)
    if key == "remove_all":
        label = say(_("Should all of these leave: %(seats)s?"), seats=narrator.all(view.candidates))
        return label, _("It takes more than half of the living. A vote that is not cast counts as no.")
    if key == "accuse":
        hint = _("Tick any number, or nobody. Accusations needed to stand trial: %(number)s.")
        return _("Whom do you accuse?"), hint % {"number": view.threshold}
    if (key, view.variant) == ("shot", SPORT):
        return str(ACTIONS[key].name), _("It kills only if every living black picks the same seat.")
    if part:
        words = ACTIONS[key].parts[part]
        return str(words.question), str(words.hint)
    return str(narrator.action(key).name), str(ACTIONS[key].hint)


def _vote(view: View, narrator: Narrator) -> str:
    if view.variant == SPORT:
        text = _("A vote that is not cast goes to the last nominee, %(who)s.")
        return say(text, who=narrator.who(view.candidates[-1]))
    if view.step == "special_vote":
        return _("The one with more votes leaves, and his card is shown. A vote not cast counts for nobody.")
    text = _("Votes needed to leave: %(number)s. A vote not cast counts for nobody.")
    return text % {"number": view.threshold}


def nothing(key: str, asked: Input) -> str:
    """The label of picking none of a question's choices."""
    if key in ("vote", "remove_all"):
        return _("Abstain")
    return _("Nobody") if asked.kind == "seat" else _("No answer")
