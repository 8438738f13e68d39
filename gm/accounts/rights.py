"""What an account may do on the site as a whole."""

from collections.abc import Iterable

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from gm.models import User


def owner() -> User | None:
    return User.objects.order_by("pk").first()


def is_owner(user: User) -> bool:
    return user == owner()


def may_run_games(user: User) -> bool:
    return settings.RUN_GAMES == "everybody" or user.is_staff or is_owner(user)


def chosen_gms() -> QuerySet[User]:
    """The site has no admin pages, so Django's staff flag is free to mark them."""
    return User.objects.filter(is_staff=True).order_by("key")


@transaction.atomic
def choose_gms(users: Iterable[User]) -> None:
    chosen_gms().update(is_staff=False)
    User.objects.filter(pk__in=[user.pk for user in users]).update(is_staff=True)
