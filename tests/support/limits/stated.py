"""Every limit of the host and of its games, by name."""

import factions.limits
import mafia.limits
from gm.contract import limits

LIMITS = {
    name: value
    for module in (limits, factions.limits, mafia.limits)
    for name, value in vars(module).items()
    if name.isupper() and isinstance(value, int)
}
