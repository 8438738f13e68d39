from django import template

from gm.contract.rules import Json
from gm.games import sandboxes
from gm.models import Game, User
from gm.web.forms.games import SandboxForm

register = template.Library()


@register.simple_tag
def sandbox_offer(game: Game, user: User) -> Json:
    return {"form": SandboxForm(auto_id=False), "made": sandboxes.of(game, user)}


register.filter("original", sandboxes.original)
