import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gm.settings.site")
application = get_wsgi_application()

from gm.runtime import heartbeat  # noqa: E402  # It needs the models, which the line above loads.

heartbeat.start_for_web()
