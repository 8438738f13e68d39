"""Who is asking, and whether he may write."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import authentication, permissions
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from gm.accounts import api_tokens
from gm.models import Token
from gm.web.throttling import count_by_address


class Bearer(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate(self, request: Request) -> Any:
        try:
            return super().authenticate(request)
        except AuthenticationFailed:
            count_by_address(request)
            raise

    def authenticate_credentials(self, key: str) -> Any:
        if token := api_tokens.use(key):
            return token.user, token
        raise AuthenticationFailed(_("There is no such token. It may have been revoked."))


class Session(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Any) -> None:
        # On DRF's wrapper the check would parse JSON, which an import reads by itself.
        is_json = request._request.content_type == "application/json"
        super().enforce_csrf(request._request if is_json else request)


class Allowed(permissions.IsAuthenticated):
    code, message = "read_only", _("This token can only read.")

    def has_permission(self, request: Request, view: Any) -> bool:
        if not request.user.is_authenticated:
            count_by_address(request)
        barred = isinstance(request.auth, Token) and request.auth.read_only
        return super().has_permission(request, view) and not (
            barred and request.method not in permissions.SAFE_METHODS
        )
