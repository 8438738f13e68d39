import re
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from gm.notifications import outbound
from gm.notifications.channels.base import ChannelType, Text
from gm.notifications.failures import Closed, Failure, Final, Passing, Reason, Throttled, no_reply
from gm.web.forum.dialects import Markdown

_SITE, _ID = r"https://(?:\w+\.)?discord(?:app)?\.com", r"\d{15,22}"
_WEBHOOK = re.compile(
    rf"(?:{_SITE}/api/(?:v\d+/)?webhooks/)?({_ID})[/ ]+([\w-]{{20,100}})/?"
    rf"(?:[?&](?:wait=\w+|thread_id=({_ID})))*",
    re.ASCII,
)
_THREAD = re.compile(rf"(?:{_SITE}/channels/{_ID}/(?:{_ID}/threads/)?)?({_ID})(?:/{_ID})?/?", re.ASCII)

# Discord's own codes.
_NO_PREVIEWS = 4
_NEEDS_THREAD = 220001
_CLOSED = {
    **dict.fromkeys((10003, 50083, 160005), Reason.THREAD),
    **dict.fromkeys((40067, _NEEDS_THREAD), Reason.FORUM),
}


class DiscordForm(forms.Form):
    address = forms.CharField(
        label=_("Discord webhook"),
        help_text=_("Make a webhook in a channel's settings, under Integrations, and paste its URL."),
        max_length=254,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    thread = forms.CharField(
        label=_("Link to a thread, if you want one"),
        help_text=_("A thread or a forum's post in that channel. In a forum, one is made if you give none."),
        required=False,
        max_length=254,
    )

    def clean_address(self) -> str:
        if found := _WEBHOOK.fullmatch(self.cleaned_data["address"]):
            return "/".join(filter(None, found.groups()))
        raise forms.ValidationError(_("This is neither a Discord webhook's URL nor its id and token."))

    def clean_thread(self) -> str:
        typed = self.cleaned_data["thread"]
        if found := _THREAD.fullmatch(typed):
            return found[1]
        if typed:
            raise forms.ValidationError(_("This is neither a link to a Discord thread nor its id."))
        return ""

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("address") and given.get("thread"):
            given["address"] = f"{_parts(given['address'])[0]}/{given['thread']}"


def _parts(address: str) -> tuple[str, str]:
    """The webhook's id and token, and its thread if it has one."""
    webhook_id, token, *thread = address.split("/")
    return f"{webhook_id}/{token}", "".join(thread)


def send(address: str, text: Text) -> str | None:
    webhook, thread = _parts(address)
    # Without `wait`, Discord does not say when it drops a message.
    url = f"{settings.DISCORD_API_URL}/webhooks/{webhook}?wait=true" + (thread and f"&thread_id={thread}")
    content = f"{Markdown().escape(text.body)}\n{text.link}"
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": _NO_PREVIEWS}
    reply = _post(url, message)
    if opens_thread := reply.data.get("code") == _NEEDS_THREAD and not thread:
        reply = _post(url, message | {"thread_name": "Death Note GM"})
    if reply.status not in (200, 204):
        raise _failure(reply)
    opened = str(reply.data.get("channel_id"))
    return f"{webhook}/{opened}" if opens_thread and re.fullmatch(_ID, opened, re.ASCII) else None


def _post(url: str, message: dict[str, Any]) -> outbound.Reply:
    try:
        return outbound.post(url, message)
    except outbound.NoReply as error:
        raise no_reply(error.obstacle, error.sent) from None


def _failure(reply: outbound.Reply) -> Failure:
    if reply.status == 429:
        waits = (str(reply.data.get("retry_after")), str(reply.retry_after))
        seconds = [float(each) for each in waits if re.fullmatch(r"[0-9]+(\.[0-9]+)?", each)]
        return Throttled(max(seconds, default=60))
    if reply.status >= 500:
        return Passing(Reason.BUSY)
    # A provider's or a proxy's own 403 or 404 says nothing of the webhook.
    if not isinstance(code := reply.data.get("code"), int):
        return Passing(Reason.NETWORK)
    if code in _CLOSED or reply.status in (401, 403, 404):
        return Closed(_CLOSED.get(code, Reason.WEBHOOK))
    return Final(Reason.REJECTED)


def _without_token(address: str) -> str:
    """The token is the webhook's password."""
    return " / ".join(address.split("/")[::2])


CHANNEL = ChannelType(3, DiscordForm, send, shown=_without_token)
