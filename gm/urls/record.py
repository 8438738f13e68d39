"""A finalised game's record, and its check."""

from django.urls import URLPattern

site: list[URLPattern] = []

game: list[URLPattern] = []
