"""Lines and dice as HTML. Not a template, which took a quarter of the time of a long review."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils.html import conditional_escape as escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from factions.wording.in_brief import Throw
from factions.wording.text import Line
from gm.templatetags.pages import dice
from gm.web.pictures import icon
from gm.wording.signs import onward

_RULINGS = {
    "faces": gettext_lazy("Set the dice"),
    "withhold": gettext_lazy("Withhold"),
    "reword": gettext_lazy("Reword"),
}


def as_list(lines: Sequence[Line], rule_at: str) -> SafeString:
    """With `rule_at`, the address of a draft's rulings, a line links to the ruling that can be made on it."""
    labels = {kind: escape(str(text)) for kind, text in _RULINGS.items()} if rule_at else {}
    address = escape(rule_at)
    items = "\n".join(" ".join(_item(line, address, labels)) for line in lines)
    return SafeString(f'<ul class="lines">{items}</ul>' if items else "")


def _item(line: Line, rule_at: str, labels: Mapping[str, str]) -> Iterator[str]:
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
        yield f'<a class="rule-on" href="{rule_at}{kind}/?at={at}">{labels[kind]}</a>'
    yield "</li>"


def as_dice(throws: Sequence[Throw]) -> SafeString:
    return SafeString(" ".join(f'<span class="throw">{"".join(_dice(each))}</span>' for each in throws))


def _dice(throw: Throw) -> Iterator[str]:
    if throw.defence:
        yield f'{icon("shield")}<span class="unseen">{escape(_("Defence dice:"))}</span> '
    yield from (f'<span class="die {mark}">{face:d}</span> ' for face, mark in throw.dice)
    if throw.left_out:
        yield f'<small dir="ltr">+{throw.left_out:d}</small>'
