import signal
import threading
from typing import Any

from django.core.management import BaseCommand
from django.db import connection

from gm.notifications import delivery
from gm.runtime import liveness
from gm.telegram import polling


class Command(BaseCommand):
    help = "Send notices and run the Telegram bot until stopped. `serve` does this by itself."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        stop = threading.Event()
        signal.signal(signal.SIGTERM, lambda *_details: stop.set())
        polling.start(stop)
        with connection.execute_wrapper(liveness.after_query):
            delivery.run(stop)
