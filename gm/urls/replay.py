"""The replay of a game that is over."""

from django.urls import URLPattern

site: list[URLPattern] = []

game: list[URLPattern] = []
