from functools import partial

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MafiaConfig(AppConfig):
    name = "mafia"

    def ready(self) -> None:
        # Imported here because they need the models to be loaded.
        from gm.registry import Customs, Kind, register
        from mafia import adjudicating, demo, leaks, rooms, store, vetting
        from mafia.api.rulings import API
        from mafia.forms.settings import BazporsSettings, SportSettings
        from mafia.record.replay import Telling
        from mafia.rules.game import Mafia
        from mafia.rules.roles import LINE_UPS
        from mafia.wording.refusals import word_problem, word_ruling
        from mafia.wording.terms import word_phase

        for name, form in ((_("Sport Mafia"), SportSettings), (_("Bazpors"), BazporsSettings)):
            variant = form.variant
            rules = Mafia(variant)
            customs = Customs(
                sizes=list(LINE_UPS[variant]),
                turn_hours=24,
                auto_publish=True,
                generates_names=False,
                set_up_binds=False,
                gm_names_winners=False,
                live=True,
            )
            register(
                Kind(
                    key=variant,
                    folder="mafia",
                    name=name,
                    rules=rules,
                    load=store.load,
                    leaks=leaks.leaks,
                    vet=partial(vetting.vet, rules),
                    settings_form=form,
                    urls="mafia.post.urls",
                    gm_urls="mafia.gm_urls",
                    site_urls="mafia.site_urls",
                    api=API,
                    replay=Telling,
                    word_problem=word_problem,
                    word_ruling=word_ruling,
                    word_phase=word_phase,
                    adjudicate=partial(adjudicating.verdict, variant),
                    make_demo=partial(demo.make, variant),
                    customs=customs,
                    rooms=rooms.rooms,
                    styles=["mafia/mafia.css"],
                )
            )
