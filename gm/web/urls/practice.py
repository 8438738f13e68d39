"""Solo practice."""

from django.urls import path

from gm.web.views import practice

site = [path("practice/<slug:kind>/", practice.start, name="start-practice")]

game = [
    path("practice/", practice.waiting, name="practice"),
    path("practice/delete/", practice.delete, name="delete-practice"),
]
