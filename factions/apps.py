from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

PITCH = _(
    "Sects, clans and the police hunt one another in secret. Follow a crime to its culprit and learn "
    "his real name before he learns yours."
)


class FactionsConfig(AppConfig):
    name = "factions"

    def ready(self) -> None:
        # Imported here because they need the models to be loaded.
        from factions import KEY, adjudicating, demo, leaks, store
        from factions.api.rulings import API
        from factions.archive import checking, private
        from factions.bot import hosted
        from factions.own_lists.changing import ran_out
        from factions.practice import PRACTICE
        from factions.rules.game import DeathNote
        from factions.rules.quotas import check_growth
        from factions.void_orders import void_orders
        from factions.web.gm.settings import DeathNoteSettings
        from factions.web.player.understood import understand
        from factions.web.replay.pages import ReplayPages
        from factions.wording.amendments import ACTS
        from factions.wording.chronicle import chronicle
        from factions.wording.refusals import word_problem
        from factions.wording.rulings import word_ruling
        from gm.registry import Customs, Kind, Pages, Storage, Tools, Wording, register

        storage = Storage(
            load=store.load,
            check_import=checking.check_import,
            save=store.save,
            restore=store.restore,
            private=private.dump,
            restore_private=private.restore,
            load_for_accepting=store.present,
            check_growth=check_growth,
        )
        tools = Tools(
            leaks=leaks.leaks,
            void_orders=void_orders,
            needs_review=lambda draft: bool(ran_out(draft)),
            adjudicate=adjudicating.verdict,
            adjudicate_options=adjudicating.OPTIONS,
            make_demo=demo.make,
            bot=hosted.play,
            read_message=understand,
            practice=PRACTICE,
        )
        register(
            Kind(
                key=KEY,
                name=_("Death Note"),
                rules=DeathNote(),
                phased=False,
                storage=storage,
                pages=Pages(
                    KEY,
                    "factions.urls",
                    DeathNoteSettings,
                    ReplayPages,
                    icon="notebook-pen",
                    styles=["factions/report.css"],
                ),
                api=API,
                wording=Wording(word_problem, word_ruling, log=ACTS, chronicle=chronicle, pitch=PITCH),
                tools=tools,
                customs=Customs(describes_seats=True, suggests_orders=True, joins_late=True),
            )
        )
