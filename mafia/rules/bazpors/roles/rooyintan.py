"""The rooyintan survives the mafia's shot (B3)."""

from mafia.rules.bazpors.roles.base import RoleRules

ROLE = RoleRules("rooyintan", team="town", reads_as="town", immune_to={"shot"}, can_be_turned=True)
