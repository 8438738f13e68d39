"""Every text that the source marks for translation has one, with the same blanks to fill."""

import ast
import re

import pytest
from babel.messages.pofile import read_po
from django.conf import settings
from django.template import engines
from django.templatetags.i18n import BlockTranslateNode, TranslateNode
from django.utils import translation

from factions.wording import terms
from tests.support.paths import ROOT

LANGUAGES = [code for code, _name in settings.LANGUAGES if code != "en"]
MARKERS = {"_", "gettext", "gettext_lazy", "ngettext", "pgettext", "pgettext_lazy"}


def texts_in_code():
    for path in (path for package in ("gm", "factions", "mafia") for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in MARKERS:
                texts = [arg.value for arg in node.args if isinstance(arg, ast.Constant)]
                yield tuple(texts[:2]) if node.func.id.startswith("p") else (None, texts[0])


def texts_in_templates():
    for path in (ROOT / "templates").rglob("*.html"):
        nodes = engines["django"].from_string(path.read_text("utf-8")).template.nodelist
        for node in nodes.get_nodes_by_type(TranslateNode):
            context = str(node.message_context.var) if node.message_context else None
            yield context, node.filter_expression.var.literal.replace("%", "%%")
        for node in nodes.get_nodes_by_type(BlockTranslateNode):
            yield None, node.render_token_list(node.singular)[0]


def catalogue(language):
    with (ROOT / "locale" / language / "LC_MESSAGES" / "django.po").open("rb") as file:
        return [message for message in read_po(file) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def blanks(text):
    return sorted(re.findall(r"%\(\w+\)s|</?\w+", text))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_catalogue_has_the_texts_of_the_source_and_no_others(language):
    listed = {(message.context, forms(message.id)[0]) for message in catalogue(language)}
    assert listed == {*texts_in_code(), *texts_in_templates()}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_is_translated_in_every_plural_form_with_its_blanks(language):
    faulty = [
        message.id
        for message in catalogue(language)
        for text in forms(message.string)
        if message.fuzzy or not text or blanks(text) != blanks(forms(message.id)[0])
    ]
    assert faulty == []


def test_no_template_has_english_words_outside_a_translation():
    hidden = r"\{% block(translate| width).*?endblock(translate| width) %\}|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}"
    for path in (ROOT / "templates").rglob("*.html"):
        # The rulebook is written whole in each language.
        if path.stem in dict(settings.LANGUAGES):
            continue
        bare = re.sub(hidden, "", path.read_text("utf-8"), flags=re.S)
        labels = " ".join(re.findall(r'(?:aria-label|title|placeholder|alt)="([^"]*)"', bare))
        shown = re.sub(r"<[^>]*>|Death Note|GM", "", bare) + labels
        assert re.findall("[A-Za-z]{2,}", shown) == [], path


@pytest.mark.parametrize(
    ("number", "english", "russian"),
    [
        (0, "0 coins", "0 монет"),
        (1, "1 coin", "1 монета"),
        (3, "3 coins", "3 монеты"),
        (11, "11 coins", "11 монет"),
        (21, "21 coins", "21 монета"),
        (112, "112 coins", "112 монет"),
    ],
)
def test_plurals_follow_the_readers_language(number, english, russian):
    for language, expected in (("en", english), ("ru", russian)):
        with translation.override(language):
            assert terms.coins(number) == expected
