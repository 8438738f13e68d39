"""Players who send random legal things, for property tests and for staging games."""

from mafia.rules.bazpors.roles import MAFIA_ACTIONS
from mafia.rules.options import One, Parts, Several, Text

SPORT_ROLES = [*["citizen"] * 6, "sheriff", "mafia", "mafia", "don"]
BAZPORS_ROLES = ["godfather", "nato", "shayad", "detective", "doctor", "bazpors", "mohaghegh", "rooyintan"]
BAZPORS_ROLES += ["citizen", "citizen", "mafia", "sniper", "citizen"]


def pick(option, rng):
    match option:
        case Text():
            return rng.choice(["", "I am **town**.", "Not me <b>"])[: option.most]
        case One():
            # The first ones more often, so that shots agree and votes gather.
            return rng.choice(option.of[: rng.choice([1, 2, None])])
        case Several(count=None):
            return [seat for seat in option.of if rng.random() < 0.4]
        case Several():
            return rng.sample(option.of, option.count)
        case Parts():
            return {name: rng.choice(part.of) for name, part in option.of.items()}


def choose(options, rng):
    """A legal submission, from a view's options."""
    actions = [key for key in options if key in MAFIA_ACTIONS]
    unused = set(actions) - set(rng.sample(actions, min(1, len(actions))))
    able = (
        key
        for key, option in options.items()
        if not isinstance(option, Several) or len(option.of) >= (option.count or 0)
    )
    return {key: pick(options[key], rng) for key in able if key not in unused and rng.random() < 0.85}
