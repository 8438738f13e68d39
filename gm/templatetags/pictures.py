"""Faces, icons and colours, which every template has. A `side` is the title of a seat in the page's game."""

from django import template
from django.utils.safestring import SafeString

from gm.web import pictures

register = template.Library()
register.simple_tag(pictures.icon, name="icon")
register.filter("style", pictures.style)


@register.simple_tag(takes_context=True)
def face(context: template.Context, code: str, classes: str = "", side: str | None = None) -> SafeString:
    return pictures.face(str(code), f"{classes} {tint(context, side)}".strip())


@register.simple_tag(takes_context=True)
def tint(context: template.Context, side: str | None) -> str:
    return pictures.tint(context["game"], side) if side else ""


@register.simple_tag(takes_context=True)
def side(context: template.Context, title: str) -> SafeString:
    return pictures.side(context["game"], title)
