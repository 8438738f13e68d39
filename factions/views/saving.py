"""Saving from a form, so that a refusal shows at its field and nothing typed is lost."""

from collections.abc import Container
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.utils.translation import gettext as _

from factions.desk import Desk
from factions.wording.refusals import word_problem
from gm.contract import Json, Problem, Refused
from gm.services.locking import Conflict


def save_form(
    desk: Desk, form: forms.Form, content: Json, places: Container[int] = (), **sending: Any
) -> bool:
    """`places` are those of the orders that the form is about."""
    try:
        desk.send(content, **sending)
    except Conflict as conflict:
        form.add_error(None, forms.ValidationError(str(conflict), "conflict"))
        if desk.may_send:
            again = _("What you entered is still below. Check it, and save again for turn %(number)s.")
            form.add_error(None, again % {"number": desk.turn.number})
    except Refused as refused:
        for problem in refused.problems:
            _add_problem(form, problem, places)
    return not form.errors


def stamp_for(desk: Desk, form: forms.Form) -> Json:
    """A form that comes back keeps its old stamp until its sender has been told that it is out of date."""
    told = form.has_error(NON_FIELD_ERRORS, "conflict")
    return desk.posted.cleaned_data if form.is_bound and not told else desk.stamp


def word_side_effect(problem: Problem) -> str:
    """For a change that would make another order illegal."""
    if problem.path[:1] != ("orders",) or len(problem.path) < 2:
        return word_problem(problem)
    text = _("This would make order %(number)s illegal, so change that one first. %(problem)s")
    return text % {"number": int(problem.path[1]) + 1, "problem": word_problem(problem)}


def _add_problem(form: forms.Form, problem: Problem, places: Container[int]) -> None:
    path, message = problem.path, word_side_effect(problem)
    if path[:1] == ("orders",) and path[1:] and path[1] in places:
        path, message = path[2:], word_problem(problem)
    field = str(path[0]) if path and path[0] in form.fields else None
    # Several recruiters may be refused for one reason.
    if message not in form.errors.get(field or NON_FIELD_ERRORS, ()):
        form.add_error(field, message)
