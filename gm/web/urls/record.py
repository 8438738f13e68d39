"""A finalised game's record, and its check."""

from django.urls import URLPattern, path

from gm.web.views import archive, fairness

site: list[URLPattern] = []

game = [
    path("dice/", fairness.dice, name="dice"),
    path("dice/check/", fairness.check, name="dice-check"),
    path("dice/<int:number>/", fairness.rolls, name="dice-turn"),
    path("record/", archive.export_record, name="record"),
]
