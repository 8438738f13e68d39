import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gm.settings.site")
app = Celery("gm")
app.config_from_object("django.conf:settings", namespace="CELERY")
