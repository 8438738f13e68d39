from django.urls import URLPattern

game: list[URLPattern] = []
site: list[URLPattern] = []
