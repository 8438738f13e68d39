import os
from functools import lru_cache
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application

from gm.settings import live

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gm.settings.site")


@lru_cache(maxsize=1)
def _handler(edition: int) -> WSGIHandler:
    """Made anew when a setting changes, since Django's middleware reads some only once."""
    return WSGIHandler() if edition else get_wsgi_application()


def application(environ: Any, start_response: Any) -> Any:
    live.refresh()
    return _handler(live.edition)(environ, start_response)


_handler(0)

from gm.runtime import heartbeat  # noqa: E402  # It needs the models, which the line above loads.

heartbeat.start_for_web()
