"""What the guide of the first hunt says."""

from typing import NamedTuple

from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from factions.advice.guide import Case, Step
from gm.wording.signs import comma
from gm.wording.text import say


class Advice(NamedTuple):
    title: str
    sentences: list[SafeString]
    button: str


def advise(case: Case, step: Step, tried: bool) -> Advice:
    """`tried` is whether the same step was taken last turn, and so in vain."""
    if step.do == "gather":
        return _gathering(case, tried)
    if step.do == "inquest":
        return _inquest(case, tried)
    if step.do == "find_name":
        return _naming(case, tried)
    if step.do == "retrieve":
        text = _("You have a name, but a hidden notebook cannot be written in. Fetching it takes a turn.")
        return Advice(_("Fetch the notebook"), [say(text)], _("Retrieve the notebook"))
    return _writing(case, step.aim["name"])


def _gathering(case: Case, tried: bool) -> Advice:
    if not tried:
        text = _(
            "Your notebook kills anybody whose real name is written in it. Somebody is robbing the city: "
            "send your people to listen for his trail."
        )
    elif case.rumour:
        text = _("Only a rumour of a notebook, and a rumour may be false. You need a robbery: listen again.")
    else:
        text = _("A quiet night: the dice were against you, or against the robber. Listen again.")
    return Advice(_("Hear of a crime"), [say(text)], _("Send them to gather information"))


def _inquest(case: Case, tried: bool) -> Advice:
    if case.doubted:
        text = _("The inquest gave %(codes)s, unconfirmed. Such a lead may be a lie, so ask again.")
    elif tried:
        text = _(
            "The inquest found nobody: the dice were against you. A trail never goes cold, so ask again."
        )
    else:
        text = _(
            "The robber's victim is %(victim)s. An inquest gives the culprit's code. "
            "Your people will ask apart, for more tries."
        )
    sentences = [say(text, victim=_bold([case.victim]), codes=_bold(list(case.doubted)))]
    if case.rumour and not (tried or case.doubted):
        sentences.append(say(_("Never mind the talk of a notebook: yours is the only one.")))
    return Advice(_("Find the culprit"), sentences, _("Hold the inquest"))


def _naming(case: Case, tried: bool) -> Advice:
    if case.false_names:
        text = _("The name %(name)s was a lie, and nobody died. A lie costs only a turn: ask again.")
    elif tried:
        text = _("Nobody would tell you the name: the dice were against you. Ask again.")
    else:
        text = _(
            "The culprit is %(suspect)s, and a confirmed lead is always true. But that is only a code, "
            "and the notebook needs a real name."
        )
    parts = {"suspect": _bold([case.suspect]), "name": _bold(list(case.false_names[-1:]))}
    return Advice(_("Learn the real name"), [say(text, **parts)], _("Find the name"))


def _writing(case: Case, name: str) -> Advice:
    if case.name and case.name.grade == "confirmed":
        text = _("%(suspect)s is really %(name)s, and that is confirmed. The notebook needs no dice.")
    else:
        text = _(
            "%(suspect)s may be %(name)s, but that is unconfirmed. A false name harms nobody, so write it "
            "while the others ask again."
        )
    sentences = [say(_("The name %(name)s was a lie."), name=_bold([each])) for each in case.false_names[-1:]]
    sentences.append(say(text, suspect=_bold([case.suspect]), name=_bold([name])))
    return Advice(_("Write the name"), sentences, _("Write it in the notebook"))


def _bold(texts: list[str]) -> SafeString:
    return format_html_join(comma(), '<b class="code">{}</b>', ((text,) for text in texts))
