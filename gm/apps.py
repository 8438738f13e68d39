from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import pre_migrate

from gm.runtime import backups, liveness


class HostConfig(AppConfig):
    name = "gm"

    def ready(self) -> None:
        # Every process sends tasks by name, and so has to know them. They need the models to be loaded.
        import_module("gm.tasks")
        pre_migrate.connect(backups.before_migration, sender=self)
        liveness.follow_celery()
