from django.urls import path

from mafia.live import starting, views

game = [
    path("table/", views.table, name="table"),
    path("table/rule/", views.rule, name="table-rule"),
    path("table/roles/", views.roles, name="table-roles"),
]
site = [path("table/", starting.new_table, name="new-table")]
