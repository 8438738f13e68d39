"""What the site's own settings add to any page."""

import segno
from django import template
from django.conf import settings
from django.utils.safestring import SafeString

from gm.accounts import rights
from gm.models import User

register = template.Library()


@register.filter
def has_site_page(user: User) -> bool:
    return bool(settings.SETTINGS_FILE) and rights.is_owner(user)


@register.filter
def qr_code(link: str | None) -> str:
    """For a link to this site, while it is open to the local network and so players are in the room."""
    if not (settings.LOCAL_ADDRESS and link and link.startswith(tuple(settings.CSRF_TRUSTED_ORIGINS))):
        return ""
    # Choosing the best mask takes several times as long as all the rest, and a page may have thirty.
    code = segno.make_qr(link, error="m", mask=2)
    return SafeString(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
