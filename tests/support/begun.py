"""Hundreds of tests start from the same game, and copying its rows is much faster than playing up to it."""

from django.apps import apps
from django.db import connection

from gm.models import User
from tests.support.cast import PEOPLE, Cast

_rows = {}


def begun(afresh):
    """A test that moves the clock needs the game `afresh`, since the copy has the times of its original."""
    if afresh or not _rows:
        cast = Cast()
        cast.begin()
        if not afresh:
            _keep()
        return cast
    with connection.cursor() as cursor:
        for table, rows in _rows.items():
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
    return Cast(users=[User.objects.get(username=name) for name in PEOPLE[:3]])


def _keep():
    with connection.cursor() as cursor:
        for model in (each for app in ("gm", "factions") for each in apps.get_app_config(app).get_models()):
            cursor.execute(f"SELECT * FROM {model._meta.db_table}")
            if rows := cursor.fetchall():
                _rows[model._meta.db_table] = rows
