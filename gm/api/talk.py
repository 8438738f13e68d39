"""Threads and their messages. A GM speaks as himself, or with `seat` for an NPC."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from gm.api import fields
from gm.api.fields import Body, Reply
from gm.api.lookups import AsSeat, seat_asked
from gm.api.parsers import form_key
from gm.api.routing import Operation
from gm.contract.rules import Json
from gm.games.modes import WITH_PAGES
from gm.games.permissions import may_speak, member, reader, refereed_game, require
from gm.games.talk import Talk, Thread, remove
from gm.models import Message


class ThreadSerializer(Reply):
    key = serializers.CharField()
    length = serializers.IntegerField()
    unread = serializers.IntegerField()
    shut = serializers.CharField(help_text='Why you cannot write in it now, or "".')


class MessageSerializer(Reply):
    number = serializers.IntegerField()
    seat = serializers.IntegerField(source="seat.number", allow_null=True)
    by_gm = serializers.BooleanField()
    turn = serializers.IntegerField()
    text = serializers.CharField(help_text="In Markdown, as it was typed. Empty if a GM has removed it.")
    at = serializers.DateTimeField(source="created_at")


class Since(AsSeat):
    after = fields.number(default=0, help_text="Only the messages with a higher number.")


class SayingSerializer(Body):
    text = fields.prose()


class BookmarkSerializer(Body):
    number = fields.number(help_text="That of the last message read.")


@Operation("GET", ThreadSerializer, query=AsSeat, paged=True)
def threads(request: Request, slug: str, query: Json) -> list[Json]:
    """List your threads."""
    talk = _talk(request, slug, query)
    return [
        {"key": each.key, "length": each.length, "unread": each.unread, "shut": each.shut_for(talk.seat)}
        for each in talk.threads()
    ]


@Operation("GET", MessageSerializer, query=Since, paged=True)
def messages(request: Request, slug: str, key: str, query: Json) -> QuerySet[Message]:
    """List a thread's messages.

    Its key is `all`, a room's such as `mafia`, a seat's number for its thread with the GM, or several
    numbers in rising order, as in `1-3`. Reading marks nothing as read.
    """
    talk = _talk(request, slug, query)
    return talk.messages(_thread(talk, key).key).filter(number__gt=query["after"])


@Operation("POST", None, SayingSerializer, AsSeat, keyed=True)
def say(request: Request, slug: str, key: str, body: Json, query: Json) -> None:
    """Write in a thread, or begin one."""
    talk = _talk(request, slug, query)
    require(not talk.seat or may_speak(request, talk.seat))
    talk.post(_thread(talk, key), body["text"], form_key(request))


@Operation("DELETE")
def remove_message(request: Request, slug: str, key: str, message: int) -> None:
    """GM: remove a message's words. Its place in the thread stays."""
    game = refereed_game(request, slug)
    get_object_or_404(game.messages, thread=key, number=message)
    remove(game, key, message, reader(request))


@Operation("PUT", None, BookmarkSerializer, AsSeat)
def mark_read(request: Request, slug: str, key: str, body: Json, query: Json) -> None:
    """Mark a thread as read up to a message."""
    talk = _talk(request, slug, query)
    thread = _thread(talk, key)
    talk.mark_read(thread, min(body["number"], thread.length))


def _talk(request: Request, slug: str, query: Json) -> Talk:
    game, seat = member(request, slug, WITH_PAGES)
    return Talk(game, reader(request), seat_asked(request, slug, query) if "seat" in query else seat)


def _thread(talk: Talk, key: str) -> Thread:
    if thread := talk.thread(key):
        return thread
    raise Http404
