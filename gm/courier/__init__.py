"""Sending letters. It runs beside the Celery worker, so that a slow mail or chat server holds up no turn."""
