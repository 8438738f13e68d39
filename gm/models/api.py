from django.db import models
from django.utils import timezone

from gm.contract.limits import MAX_TYPED
from gm.models.accounts import User


class Token(models.Model):
    """Lets a program act for an account through the API. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=MAX_TYPED)
    token_hash = models.CharField(max_length=64, unique=True)
    read_only = models.BooleanField(default=False)
    #: From the form that made it, so that sending that form twice makes one token.
    form_key = models.CharField(max_length=32)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["user", "form_key"], name="one_token_from_a_form")]

    def __str__(self) -> str:
        return self.name
