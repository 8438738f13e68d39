"""Export and import."""

from django.urls import URLPattern

site: list[URLPattern] = []

game: list[URLPattern] = []
