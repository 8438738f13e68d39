"""A real site's settings, with one more page."""

from gm.settings.site import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
