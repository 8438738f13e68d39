"""Notices, and the mail that resets a password."""

from django.urls import URLPattern

site: list[URLPattern] = []
