"""Pages that belong to no game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from gm import tokens
from gm.access import reader
from gm.agenda import agenda
from gm.registry import KINDS


def home(request: HttpRequest) -> HttpResponse:
    context = {"items": agenda(reader(request)), "kinds": KINDS.values(), "form_key": tokens.new()}
    return render(request, "account/home.html", context)
