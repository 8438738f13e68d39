"""A browser without a screen: it reads a page's forms, and sends them as they stand or filled in."""

import re
from dataclasses import dataclass, field, replace
from html import unescape
from html.parser import HTMLParser
from itertools import count
from urllib.parse import urldefrag, urlencode, urljoin

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.core.files import File
from django.test import Client, TestCase

CSRF = "csrfmiddlewaretoken"


def committing():
    """Runs the tasks that were queued inside it, although the test's own transaction never commits."""
    return TestCase.captureOnCommitCallbacks(execute=True)


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


@dataclass
class Form:
    browser: "Browser"
    action: str
    method: str = "post"
    takes_files: bool = False
    #: What each field would send if it were left alone.
    values: dict[str, list[str]] = field(default_factory=dict)
    #: What can be picked in each list, radio group and set of checkboxes.
    options: dict[str, list[str]] = field(default_factory=dict)
    #: The fields in which a person types freely.
    typed: set[str] = field(default_factory=set)
    buttons: list[tuple[str | None, str | None]] = field(default_factory=list)

    def __getitem__(self, name):
        (value,) = self.values[name]
        return value

    def filled(self, press=None, **typed):
        """Fails unless a person could do this: the fields, the choices and the button must be on the page."""
        data = dict(self.values)
        for name, value in typed.items():
            assert name in self.values, f"no field {name} among {list(self.values)}"
            if isinstance(value, bool):
                value = self.options[name] if value else []
            if isinstance(value, File):
                assert self.takes_files, "the form would send only the file's name"
                data[name] = [value]
                continue
            data[name] = [str(each) for each in (value if isinstance(value, list) else [value])]
            assert set(data[name]) <= set(self.options.get(name, data[name])), f"{value} is not on offer"
        pressed = [name for name, value in self.buttons if value == press]
        assert pressed, f"no button {press} among {self.buttons}"
        return data | {pressed[0]: [press]} if press else data

    def send(self, press=None, **typed):
        return self._submit(self.filled(press, **typed))

    def force(self, **values):
        """Send what the page does not offer."""
        return self._submit(self.values | values)

    def _submit(self, data):
        if self.method == "post":
            return self.browser.post(self.action, data, multipart=self.takes_files)
        return self.browser.get(f"{self.action.partition('?')[0]}?{urlencode(data, True)}")


class Page(HTMLParser):
    def __init__(self, browser, response):
        super().__init__()
        self.browser, self.response, self.status = browser, response, response.status_code
        self.url = response.wsgi_request.get_full_path()
        # A table for Excel is in UTF-16.
        self.html = response.content.decode("utf-16" if response.content.startswith(b"\xff\xfe") else "utf-8")
        self.forms, self.links, self.tags, self.ids, self.alerts = [], [], set(), set(), 0
        #: By address, a form as its buttons with that `formaction` send it.
        self.diverted = {}
        self._select = self._textarea = None
        if not self.is_download:
            self.feed(self.html)

    def form(self, action=None, **holding):
        """The form that goes to an address ending in `action`, or else back to this page."""

        def fits(form):
            held = all(form.values.get(name) == [str(value)] for name, value in holding.items())
            return held and form.action.endswith(action or self.url)

        found = list(filter(fits, self.forms)) or list(filter(fits, self.diverted.values()))
        assert len(found) == 1, f"{self.url} has forms for {[form.action for form in self.forms]}"
        return found[0]

    def form_with(self, field):
        (found,) = (form for form in self.forms if field in form.values)
        return found

    @property
    def is_download(self):
        headers = self.response.headers
        return (
            headers.get("Content-Disposition", "").startswith("attachment")
            and "json" in headers["Content-Type"]
        )

    @property
    def faults(self):
        """The fields that have a message beside them."""
        return {match[1] for each in self.ids if (match := re.fullmatch("id_(.+)_error", each))}

    @property
    def text(self):
        """The words of its main part."""
        return words(self.html.partition("<main")[2].partition(">")[2].partition("</main>")[0])

    def texts(self, tag, class_=""):
        """The words of each such element, which must not nest."""
        having = f'[^>]*class="[^"]*\\b{class_}\\b' if class_ else ""
        return [words(each) for each in re.findall(f"<{tag}\\b{having}[^>]*>(.*?)</{tag}>", self.html, re.S)]

    @property
    def stable(self):
        """Without the parts that differ at every load."""
        return re.sub(f'name="({CSRF}|form_key)" value="\\w+"', "", self.html)

    def handle_starttag(self, tag, pairs):
        attrs = dict(pairs)
        self.tags.add(tag)
        self.ids.add(attrs.get("id", ""))
        self.alerts += attrs.get("role") == "alert"
        if tag == "a":
            self.links.append(attrs["href"])
        elif tag == "form":
            action = urljoin(self.url, attrs.get("action", ""))
            takes_files = attrs.get("enctype") == "multipart/form-data"
            self.forms.append(Form(self.browser, action, attrs.get("method", "get"), takes_files))
        elif tag == "textarea" and "name" in attrs:
            self._textarea = self.forms[-1].values[attrs["name"]] = [""]
            self.forms[-1].typed.add(attrs["name"])
        elif tag == "button" and attrs.get("type") != "button":
            self._button(self.forms[-1], attrs)
        elif tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and "value" in attrs:
            self._option(self.forms[-1], attrs)
        elif tag == "input" and "name" in attrs and "disabled" not in attrs:
            self._input(self.forms[-1], attrs)

    def handle_data(self, data):
        if self._textarea:
            # A browser drops the line break after the opening tag, and sends the others as two characters.
            self._textarea[0] = re.sub("\r?\n", "\r\n", data.removeprefix("\n"))

    def handle_endtag(self, tag):
        self._textarea = None

    def _button(self, form, attrs):
        action = attrs.get("formaction", "")
        if action.startswith("/") and action.partition("#")[0] != form.action:
            form = self.diverted.setdefault(action, replace(form, action=action, buttons=[]))
        form.buttons.append((attrs.get("name"), attrs.get("value")))

    def _option(self, form, attrs):
        form.options.setdefault(self._select, []).append(attrs["value"])
        if "selected" in attrs or self._select not in form.values:
            form.values[self._select] = [attrs["value"]]

    def _input(self, form, attrs):
        values = form.values.setdefault(attrs["name"], [])
        if attrs.get("type") in ("checkbox", "radio"):
            form.options.setdefault(attrs["name"], []).append(attrs.get("value", "on"))
            values += [attrs.get("value", "on")] if "checked" in attrs else []
        else:
            values.append(self.browser.salt() if "data-salt" in attrs else attrs.get("value", ""))
            if attrs.get("type") != "hidden":
                form.typed.add(attrs["name"])


def signed_in(user):
    """A session's key. `force_login` takes five times as long, and a test needs three of these."""
    session = SessionStore()
    session[auth.SESSION_KEY], session[auth.HASH_SESSION_KEY] = str(user.pk), user.get_session_auth_hash()
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session.create()
    return session.session_key


class Browser:
    def __init__(self, user=None):
        self.user = user
        self.client = Client(enforce_csrf_checks=True)
        self._salts = count()
        if user:
            self.client.cookies[settings.SESSION_COOKIE_NAME] = signed_in(user)

    def salt(self):
        """The same on every run, so that the dice are too."""
        return f"{self.user.username if self.user else 'guest'}Salt{next(self._salts):04}"

    def get(self, url, follow=True, **headers):
        return Page(self, self.client.get(url, follow=follow, headers=headers))

    def post(self, url, data=None, follow=True, multipart=False):
        body = [data] if multipart else [urlencode(data or {}, True), "application/x-www-form-urlencoded"]
        with committing():
            response = self.client.post(url, *body)
        return (
            self.get(response.url) if follow and response.status_code in (302, 303) else Page(self, response)
        )

    def token(self):
        """For a request that comes from no form."""
        if "csrftoken" not in self.client.cookies:
            self.client.cookies["csrftoken"] = "t" * 32
        return self.client.cookies["csrftoken"].value

    def put(self, url, body):
        with committing():
            return self.client.put(url, body, "application/json", headers={"X-CSRFToken": self.token()})

    @property
    def signed_in_as(self):
        return int(self.client.session.get("_auth_user_id", 0)) or None


def crawl(person, *starts):
    """Every page that links lead to from these, by its address."""
    pages, waiting = {}, list(starts)
    while waiting:
        if (url := waiting.pop()) not in pages:
            pages[url] = person.get(url)
            waiting += [urldefrag(link).url for link in pages[url].links if link.startswith("/")]
    return pages
