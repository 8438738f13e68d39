"""Every form at the table says where the game stood when its page was made."""

import re

from django.core.exceptions import BadRequest
from django.http import HttpRequest

from gm.games.live import Mark


def from_form(request: HttpRequest) -> Mark:
    if found := re.fullmatch(r"(\d{1,9})\.(\d{1,9})\.(\d{1,9})", request.POST.get("mark", "")):
        return Mark(*map(int, found.groups()))
    raise BadRequest
