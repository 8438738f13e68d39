from functools import partial

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

PITCHES = {
    "sport-mafia": _(
        "Ten players, three of them mafia. Argue, vote and find them before they outnumber you."
    ),
    "bazpors": _("The Iranian Mafia, with many roles and an interrogator who calls two suspects to account."),
}
ICONS = {"sport-mafia": "drama", "bazpors": "lamp-desk"}


class MafiaConfig(AppConfig):
    name = "mafia"

    def ready(self) -> None:
        # Imported here because they need the models to be loaded.
        from gm.registry import Customs, Kind, Pages, Storage, Tools, Wording, register
        from mafia import adjudicating, demo, leaks, rooms, store
        from mafia.api.rulings import API
        from mafia.archive import checking
        from mafia.rules.game import Mafia
        from mafia.rules.roles import FULL_TABLE, SEATS
        from mafia.templatetags.by_post import result
        from mafia.web.gm.settings import BazporsSettings, SportSettings
        from mafia.web.replay import ReplayPages
        from mafia.wording.refusals import word_problem, word_ruling
        from mafia.wording.terms import LOG_ENTRIES, word_phase

        for name, form in ((_("Sport Mafia"), SportSettings), (_("Bazpors"), BazporsSettings)):
            variant = form.variant
            rules = Mafia(variant)
            customs = Customs(
                sizes=SEATS[variant],
                usual_size=FULL_TABLE,
                turn_hours=24,
                auto_publish=True,
                generates_names=False,
                set_up_binds=False,
                set_up_by_name=lambda name: {"name": name},
                gm_names_winners=False,
                rolls_every_turn=False,
                live=True,
                rooms=rooms.rooms,
            )
            tools = Tools(
                leaks=leaks.leaks,
                adjudicate=partial(adjudicating.verdict, variant),
                make_demo=partial(demo.make, variant),
            )
            register(
                Kind(
                    key=variant,
                    name=name,
                    rules=rules,
                    phased=True,
                    storage=Storage(store.load, partial(checking.check_game, rules)),
                    pages=Pages(
                        "mafia",
                        "mafia.urls",
                        form,
                        ReplayPages,
                        ["mafia/mafia.css"],
                        home_links=True,
                        icon=ICONS[variant],
                        persian_digits=True,
                    ),
                    api=API,
                    wording=Wording(
                        word_problem,
                        word_ruling,
                        word_phase,
                        LOG_ENTRIES,
                        pitch=PITCHES[variant],
                        result=result,
                    ),
                    tools=tools,
                    customs=customs,
                )
            )
