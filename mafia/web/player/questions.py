"""What a phase asks of a seat: its view's options, less those that could do him no good."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _

from mafia.rules.bazpors.roles import GUESSABLE, MAFIA_ACTIONS
from mafia.rules.options import Input, One, Parts, Several
from mafia.rules.roles import LINE_UPS, SPORT
from mafia.rules.view import View
from mafia.web.player.forms import INPUTS, as_sent, field_name
from mafia.wording import phases
from mafia.wording.events import Narrator
from mafia.wording.terms import ACTIONS, role_icon


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    picked: bool
    #: A seat's face or a role's icon.
    picture: str = ""


@dataclass(frozen=True)
class Question:
    #: The name of the form's field.
    name: str
    label: str
    choices: list[Choice]
    hint: str = ""
    several: bool = False
    #: The mafia's action that it belongs to, if they have a choice of them.
    action: str = ""
    errors: Sequence[Any] = ()
    #: Nothing is picked in advance, so that a hasty Confirm casts no empty vote.
    required: bool = False


@dataclass(frozen=True)
class QuestionBuilder:
    view: View
    narrator: Narrator
    #: What is picked already, by the field's name.
    picked: Mapping[str, Sequence[str]]
    errors: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    #: Whether the player has confirmed this phase, so that what he left out is an answer.
    confirmed: bool = False

    def questions(self) -> Iterator[Question]:
        actions = [key for key in self.view.options if key in MAFIA_ACTIONS]
        if len(actions) > 1:
            labels = {key: str(ACTIONS[key].name) for key in actions}
            yield Question("mafia", _("The mafia's action"), self._choices("mafia", labels, "shot"))
        for key, option in self.view.options.items():
            action = key if key in actions and len(actions) > 1 else ""
            if isinstance(option, Parts):
                yield from (self._ask(key, part, each, action) for part, each in option.of.items())
            elif isinstance(option, One | Several):
                yield self._ask(key, "", option, action)

    def _ask(self, key: str, part: str, option: One | Several, action: str) -> Question:
        name = field_name(key, part)
        useless, several = _useless(INPUTS[name], self.view), isinstance(option, Several)
        # A useless choice is shown if it is picked already, or the next Confirm would drop it unseen.
        shown = [
            each for each in option.of if each not in useless or as_sent(each) in self.picked.get(name, ())
        ]
        labels = {as_sent(each): self._label(key, each) for each in shown}
        if not several:
            # A radio button cannot be unticked.
            labels[""] = phases.nothing(key, INPUTS[name])
        required = name in ("remove_all", "proceed") or (name, self.view.variant) == ("vote", SPORT)
        choices = self._choices(name, labels, None if required and not self.confirmed else "")
        pictures = {as_sent(each): self._picture(each) for each in shown}
        choices = [replace(each, picture=pictures.get(each.value, "")) for each in choices]
        label, hint = phases.question(key, part, self.view, self.narrator)
        return Question(name, label, choices, hint, several, action, self.errors.get(name, ()), required)

    def _choices(self, name: str, labels: Mapping[str, str], default: str | None) -> list[Choice]:
        picked = self.picked.get(name) or ([] if default is None else [default])
        return [Choice(value, label, value in picked) for value, label in labels.items()]

    def _label(self, key: str, value: Any) -> str:
        if isinstance(value, bool):
            return str(ACTIONS[key].answers[value])
        return self.narrator.role(value) if isinstance(value, str) else self.narrator.who(value)

    def _picture(self, value: Any) -> str:
        if isinstance(value, bool):
            return ""
        return role_icon(value) if isinstance(value, str) else self.narrator.face(value)


def _useless(asked: Input, view: View) -> set[Any]:
    match asked.useless:
        case "none":
            return set()
        case "himself":
            return {view.seat}
        case "allies":
            return {seen.seat for seen in view.seats if seen.team == "mafia" and seen.alive}
        case "checked":
            return {seen.seat for seen in view.seats if seen.team} | {
                answer["target"] for answer in view.answers
            }
        case "absent_roles":
            not_dealt = set(GUESSABLE) - set(LINE_UPS[view.variant][len(view.seats)])
            return not_dealt | {seen.role for seen in view.seats if not seen.alive}
