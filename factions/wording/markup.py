"""Lines and dice as HTML. Not a template, which took a quarter of the time of a long review."""

from collections.abc import Iterator, Sequence

from django.utils.html import conditional_escape as escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from factions.wording.in_brief import Throw
from factions.wording.text import Line
from gm.templatetags.pages import dice
from gm.web.pictures import icon
from gm.wording.signs import onward


def as_list(lines: Sequence[Line], rule_at: str) -> SafeString:
    """With `rule_at`, the address of a draft's rulings, a line links to the ruling that can be made on it."""
    items = "\n".join(" ".join(_item(line, rule_at)) for line in lines)
    return SafeString(f'<ul class="lines">{items}</ul>' if items else "")


def _item(line: Line, rule_at: str) -> Iterator[str]:
    yield f'<li class="{line.tone}{" told" if line.audience else ""}">'
    if line.audience:
        yield f'<span class="audience">{onward()} <bdi>{escape(line.audience)}</bdi></span>'
    yield escape(line.text)
    if line.faces:
        yield f'<span dir="ltr">{dice(line.faces)}</span>'
    if line.mark:
        yield f'<span class="tag {line.tone}">{escape(line.mark)}</span>'
    if rule_at and line.ruling:
        kind, at = line.ruling
        text = {"faces": _("Set the dice"), "withhold": _("Withhold"), "reword": _("Reword")}[kind]
        yield f'<a class="rule-on" href="{escape(rule_at)}{kind}/?at={at}">{escape(text)}</a>'
    yield "</li>"


def as_dice(throws: Sequence[Throw]) -> SafeString:
    return SafeString(" ".join(f'<span class="throw">{"".join(_dice(each))}</span>' for each in throws))


def _dice(throw: Throw) -> Iterator[str]:
    if throw.defence:
        yield f'{icon("shield")}<span class="unseen">{escape(_("Defence dice:"))}</span> '
    yield from (f'<span class="die {mark}">{face:d}</span> ' for face, mark in throw.dice)
    if throw.left_out:
        yield f'<small dir="ltr">+{throw.left_out:d}</small>'
