from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FactionsConfig(AppConfig):
    name = "factions"

    def ready(self) -> None:
        # Imported here because they need the models to be loaded.
        from factions import KEY, adjudicating, demo, store
        from factions.forms.settings import DeathNoteSettings
        from factions.rules.game import DeathNote
        from factions.wording.refusals import word_problem
        from gm.registry import Kind, register

        register(
            Kind(
                key=KEY,
                name=_("Death Note"),
                rules=DeathNote(),
                load=store.load,
                save=store.save,
                settings_form=DeathNoteSettings,
                urls="factions.urls",
                word_problem=word_problem,
                adjudicate=adjudicating.verdict,
                make_demo=demo.make,
            )
        )
