"""The citizen does nothing at night."""

from mafia.rules.bazpors.roles.base import RoleRules

ROLE = RoleRules("citizen", team="town", reads_as="town", can_be_turned=True)
