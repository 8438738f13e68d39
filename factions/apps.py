from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FactionsConfig(AppConfig):
    name = "factions"

    def ready(self) -> None:
        # Imported here because they need the models to be loaded.
        from factions import KEY, adjudicating, demo, leaks, private, store, vetting
        from factions.api.rulings import API
        from factions.bot import hosted
        from factions.forms.settings import DeathNoteSettings
        from factions.practice import PRACTICE
        from factions.referee.void_orders import void_orders
        from factions.rules.game import DeathNote
        from factions.rules.room import check_growth
        from factions.views.replay import Telling
        from factions.wording.refusals import word_problem
        from factions.wording.rulings import word_ruling
        from gm.registry import Kind, register

        register(
            Kind(
                key=KEY,
                folder=KEY,
                name=_("Death Note"),
                rules=DeathNote(),
                load=store.load,
                load_for_accepting=store.present,
                save=store.save,
                restore=store.restore,
                check_growth=check_growth,
                leaks=leaks.leaks,
                void_orders=void_orders,
                private=private.dump,
                restore_private=private.restore,
                vet=vetting.vet,
                settings_form=DeathNoteSettings,
                urls="factions.urls",
                gm_urls="factions.gm_urls",
                api=API,
                replay=Telling,
                word_problem=word_problem,
                word_ruling=word_ruling,
                adjudicate=adjudicating.verdict,
                make_demo=demo.make,
                bot=hosted.play,
                practice=PRACTICE,
            )
        )
