"""What a role card says."""

from django.utils.translation import gettext as _

from gm.contract.rules import Json
from mafia.rules.roles import Role, Variant
from mafia.rules.teams import team_of
from mafia.wording.roles import ROLE_WORDS


def goal(role: Role) -> str:
    if team_of(role) == "town":
        return _("You win with the town, once no mafia is left.")
    return _("You win with the mafia, once they are at least as many as the town.")


def explain(role: Role, variant: Variant, settings: Json) -> str:
    sentences = ROLE_WORDS[variant][role].card
    return " ".join(str(each(settings) if callable(each) else each) for each in sentences)
