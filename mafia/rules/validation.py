"""Checking a submission against the options that its seat has."""

from gm.contract.rules import Json, Problem
from mafia.rules.bazpors.roles import MAFIA_ACTIONS
from mafia.rules.options import Option, Options, Several, Text


def split_legal(options: Options, content: Json) -> tuple[Json, list[Problem]]:
    """What is legal of a submission, and why the rest is not."""
    legal: Json = {}
    problems = []
    for key, value in content.items():
        if value is None:
            continue
        option = options.get(key)
        if why := _fault(option, value) or _second_action(key, legal):
            problems.append(Problem(why, (key,), _limits(option)))
            if isinstance(option, Several) and option.count is None:
                legal[key] = option.among(value)
        else:
            legal[key] = value
    return legal, problems


def _fault(option: Option | None, value: object) -> str:
    match option:
        case None:
            return "not_offered"
        case _ if option.allows(value):
            return ""
        case Text():
            return "bad_speech" if option.most else "muted"
        case Several(count=int()):
            return "wrong_count"
    return "not_a_choice"


def _second_action(key: str, legal: Json) -> str:
    return "one_action" if key in MAFIA_ACTIONS and not legal.keys().isdisjoint(MAFIA_ACTIONS) else ""


def _limits(option: Option | None) -> Json:
    if isinstance(option, Text):
        return {"most": option.most}
    return {"count": option.count} if isinstance(option, Several) else {}
