from django.urls import include, path

from factions.api import amendments, dossier, newcomers, own_lists, reading
from gm.api.routing import route

_game = [
    route("dossier/", dossier.files),
    route("notes/", dossier.my_notes, dossier.write_note),
    route("labels/", dossier.labels, dossier.write_labels),
    route("hearsay/", dossier.hear, dossier.forget),
    route("hearsay/send/", dossier.send_lead),
    route("ledger/", dossier.coins),
    route("amendments/", amendments.amendments, amendments.amend, amendments.withdraw_amendment),
    route("lists/", own_lists.own_lists, own_lists.change_own_lists),
    route("newcomers/", newcomers.add_faction),
    route("application/founding/", newcomers.found_own_faction),
    route("odds/", dossier.odds),
    route("orders/read/", reading.read_orders),
]

urlpatterns = [path("games/<slug:slug>/", include(_game))]
