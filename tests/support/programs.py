"""Programs that use the API with a token. Every call is held to the schema and tried by those who may not."""

import json
import re
from functools import cache
from urllib.parse import urlsplit

import jsonschema_rs
from django.db import transaction
from django.test import Client
from django.urls import resolve

from gm.accounts import api_tokens, link_tokens
from gm.api.schema import generated
from tests.support import paths
from tests.support.cast import account, everything
from tests.support.client import committing

ROOT = "/api/v1/"
MANUAL = (paths.ROOT / "docs/api.md").read_text(encoding="utf-8")


def operations():
    """By address, as the schema spells it, and method."""
    paths = generated()["paths"]
    return {(path, method.upper()): each for path, its in paths.items() for method, each in its.items()}


def as_in_the_schema(route):
    return "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", route)


def operation_at(method, url):
    return operations()[as_in_the_schema(resolve(urlsplit(url).path).route), method]


@cache
def _validator(reference):
    return jsonschema_rs.Draft202012Validator(
        json.loads(json.dumps(generated(), default=str)) | {"$ref": reference}
    )


def conforms(reply, method, url):
    """Fails unless it is a success as the schema describes it, and gives the operation's id."""
    operation = operation_at(method, url)
    assert str(reply.status_code) in operation["responses"], reply.content
    content = operation["responses"][str(reply.status_code)].get("content")
    if content and (reference := content["application/json"]["schema"].get("$ref")):
        _validator(reference).validate(reply.json())
    return operation["operationId"]


def faults(reply):
    errors = reply.json()["errors"]
    assert all(set(each) == {"code", "field", "message"} and each["message"] for each in errors)
    return reply.status_code, [(each["code"], each["field"]) for each in errors]


class Program:
    def __init__(self, user, read_only=False):
        self.user = account(user) if isinstance(user, str) else user
        self.token = api_tokens.issue(self.user, "tests", read_only, link_tokens.new())
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})
        #: The programs that must be told that there is no such page, wherever this one may go in a game.
        self.barred = []
        #: The ids of the operations that have answered it.
        self.used = set()

    def send(self, method, url, body=None, **headers):
        text = body if isinstance(body, bytes) else "" if body is None else json.dumps(body)
        with committing():
            return self.client.generic(method, _whole(url), text, "application/json", headers=headers)

    def __call__(self, method, url, body=None, barred=None, **headers):
        """The data of a call that succeeds."""
        for other in (self.barred if barred is None else barred) if re.search("games/.", url) else ():
            with transaction.atomic():
                assert faults(other.send(method, url, body)) == (404, [("not_found", "")]), (other.user, url)
        reply = self.send(method, url, body, **headers)
        self.used.add(conforms(reply, method, _whole(url)))
        return reply.json() if reply.content else None

    def refused(self, method, url, body=None):
        """The status and the errors of a call that must change nothing."""
        self.send("GET", "games/")
        before = everything()
        reply = self.send(method, url, body)
        assert everything() == before
        return faults(reply)

    def twice(self, method, url, body=None, **options):
        """Fails unless a second sending changes nothing."""
        data = self(method, url, body, **options)
        once = everything()
        self(method, url, body, **options | {"barred": ()})
        assert everything() == once
        return data

    def all(self, url, **options):
        return self("GET", url, **options)["results"]


def _whole(url):
    return url if url.startswith("/") else ROOT + url
