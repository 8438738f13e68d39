from django.urls import URLPattern

game: list[URLPattern] = []
