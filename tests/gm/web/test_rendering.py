from django import forms
from django.forms.renderers import DjangoTemplates
from django.test.html import parse_html
from django.utils.translation import gettext_lazy

from gm.web.forms.rendering import Renderer

NASTY = """<b a='1'>"&"""
CHOICES = [("", "—"), (NASTY, NASTY), (NASTY * 2, [(0, gettext_lazy("Crimes")), ("x", NASTY)])]


class Everything(forms.Form):
    text = forms.CharField(max_length=40, widget=forms.TextInput({"title": NASTY, "off": False, "on": True}))
    empty = forms.CharField(required=False, help_text="A hint")
    number = forms.IntegerField(min_value=0)
    hidden = forms.CharField(widget=forms.HiddenInput)
    tick = forms.BooleanField()
    one = forms.ChoiceField(choices=CHOICES)
    several = forms.MultipleChoiceField(choices=CHOICES)
    radio = forms.ChoiceField(choices=CHOICES, widget=forms.RadioSelect)
    boxes = forms.MultipleChoiceField(choices=CHOICES, widget=forms.CheckboxSelectMultiple)


def test_widgets_come_out_as_django_writes_them():
    sent = dict.fromkeys(("text", "hidden", "one", "radio"), NASTY) | {"number": 0, "tick": "on"}
    for data in (None, sent | {"several": ["0", "x"], "boxes": ["0"]}):
        ours, theirs = (Everything(data, renderer=each) for each in (Renderer(), DjangoTemplates()))
        theirs.bound_field_class = Renderer.bound_field_class
        for name in ours.fields:
            assert parse_html(str(ours[name])) == parse_html(str(theirs[name]))
        for name in ("radio", "boxes"):
            assert [each.tag() for each in ours[name]] == [each.tag() for each in theirs[name]]
