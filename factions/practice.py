"""Solo practice at Death Note."""

from factions.bot import TURN_LIMIT
from factions.bot.hosted import found_as
from factions.rules.world import KINDS
from factions.web.gm.settings import default_settings
from factions.wording import terms
from gm.registry import Practice

PRACTICE = Practice(
    seats=len(KINDS),
    settings=lambda: default_settings() | {"turn_limit": TURN_LIMIT},
    sides={str(kind): name for kind, name in terms.KINDS.items()},
    set_up=found_as,
)
