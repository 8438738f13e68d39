from django.urls import path

from factions.views import faction, orders

urlpatterns = [
    path("", faction.sheet, name="desk"),
    path("found/", faction.found, name="found"),
    path("orders/", orders.orders, name="orders"),
    path("orders/<slug:do>/", orders.order, name="order"),
    path("standing/", orders.standing, name="standing"),
]
