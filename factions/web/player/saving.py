"""Saving from a form, so that a refusal shows at its field and nothing typed is lost."""

from collections.abc import Container
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from factions.web.player.desk import Desk
from factions.wording.refusals import word_problem
from gm.contract.rules import Json, Problem


def save_form(
    desk: Desk, form: forms.Form, content: Json, places: Container[int] = (), **sending: Any
) -> bool:
    """Save a plan. `places` are those of the orders that the form is about."""
    return desk.save(form, content, lambda problem: _place(problem, places), **sending)


def word_side_effect(problem: Problem) -> str:
    """A problem in words, naming the other order that the change would make illegal, if there is one."""
    if problem.path[:1] != ("orders",) or len(problem.path) < 2:
        return word_problem(problem)
    text = _("This would make order %(number)s illegal, so change that one first. %(problem)s")
    return text % {"number": int(problem.path[1]) + 1, "problem": word_problem(problem)}


def _place(problem: Problem, places: Container[int]) -> tuple[str, str]:
    path, message = problem.path, word_side_effect(problem)
    if path[:1] == ("orders",) and path[1:] and path[1] in places:
        path, message = path[2:], word_problem(problem)
    return str(path[0]) if path else "", message
