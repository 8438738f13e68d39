from django.urls import path

from factions.referee import overview, ruling

urlpatterns = [
    path("", overview.overview, name="overview"),
    path("turns/<int:number>/<int:draft>/<slug:kind>/", ruling.rule, name="ruling"),
]
