from django.apps import AppConfig
from django.db.models.signals import pre_migrate

from gm import backups, pulse


class HostConfig(AppConfig):
    name = "gm"

    def ready(self) -> None:
        pre_migrate.connect(backups.before_migration, sender=self)
        pulse.follow_celery()
