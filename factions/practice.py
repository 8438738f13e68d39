"""Solo practice at Death Note."""

from django.utils.translation import gettext_lazy as _

from factions.bot import TURN_LIMIT, first_hunt, hosted
from factions.rules.game import DeathNote
from factions.rules.world import World
from factions.web.gm.settings import default_settings
from factions.wording import icons, terms
from gm.registry import Lesson, Level, Practice, Side

PRACTICE = Practice(
    sizes=range(3, 7),
    levels={
        "easy": Level(
            _("Easy bots"), _("They rob a lot, leave trails and seldom strike."), hosted.play_easily
        ),
        "hard": Level(
            _("Hard bots"), _("They follow every trail, and strike as soon as they can."), hosted.play
        ),
    },
    lesson=Lesson(
        name=_("The first hunt"),
        hint=_(
            "A robber is at large. Go from his crime to his name in your notebook, "
            "in about five guided turns."
        ),
        bot=hosted.play_the_robber,
        seats=2,
        settings=lambda: DeathNote().settings(World(first_hunt.SETTINGS)),
        set_up=hosted.found_hunters,
    ),
    settings=lambda: default_settings() | {"turn_limit": TURN_LIMIT},
    sides={
        "sect": Side(
            terms.KINDS["sect"], _("Has the notebook: a real name is enough to kill."), icons.KINDS["sect"]
        ),
        "mafia": Side(
            terms.KINDS["mafia"],
            _("Starts with the most coins, and may seize a notebook."),
            icons.KINDS["mafia"],
        ),
        "police": Side(
            terms.KINDS["police"], _("Gets two fighters for free, but may not rob."), icons.KINDS["police"]
        ),
    },
    set_up=hosted.found_as,
)
