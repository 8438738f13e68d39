from django.db import models

from gm.accounts import link_tokens
from gm.models.games import Game


class Share(models.Model):
    """The public link to a finalised game's replay. It lasts until it is withdrawn."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="share")
    nonce = models.CharField(max_length=32)
    token_hash = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"public link to {self.game}"

    @property
    def link(self) -> str | None:
        """None if the site's key has changed since it was made. It works all the same."""
        return link_tokens.link_again("shared", self.nonce, self.token_hash)
