from django.urls import URLPattern, path

from mafia.record import views

game: list[URLPattern] = [path("protocol/", views.protocol, name="protocol")]
site: list[URLPattern] = [path("rating/", views.rating, name="rating")]
