"""Whatever is typed into whichever field, the site answers, and markup stays text."""

import pytest
from django.db import transaction

from gm.services import games
from tests.gm.pages import CSRF, Browser, crawl
from tests.gm.table import CLAN, PASSWORD, SECT

MARKUP = "\"'><blink>%(x)s{0}"
JUNK = ("a\0b", "9" * 25, "-1", "я" * 6000, MARKUP)


def try_junk(form, only="", **valid):
    """One field at a time, so that no other field's error hides a crash."""
    client = form.browser.client
    cookies = {name: morsel.value for name, morsel in client.cookies.items()}
    names = {name for name in (*form.values, *valid) if name != CSRF}
    for name in sorted(name for name in names if not name.startswith("rules-") or name == only):
        for junk in JUNK:
            with transaction.atomic():
                page = form.force(**valid | {name: junk})
                transaction.set_rollback(True)
            client.cookies.clear()
            client.cookies.load(cookies)
            assert page.status < 500
            assert "blink" not in page.tags, name


def test_junk_in_a_visitors_forms(cast):
    try_junk(Browser().get(cast.invitation()).form(), username="Misa", password=PASSWORD)
    try_junk(Browser().get("/sign-in/").form(), username="gm", password=PASSWORD)
    try_junk(cast.player.get("/").form("/language/"), language="ru")


def test_junk_in_a_gms_forms(cast):
    try_junk(cast.gm.get("/new/death-note/").form(), "rules-bandit_price", title="Snow")
    try_junk(cast.gm.get(cast.url).form("seats/", number=3), action="drop")
    cast.begin()
    try_junk(cast.gm.get(f"{cast.url}end/").form(), reason="Enough")


def test_junk_in_a_founding(cast):
    form = cast.player.get(cast.desk()).form()
    form.values = {name: form.values[name] for name in (CSRF, "turn", "revision", "salt", "carrier")}
    try_junk(form, name="Apples", kind="mafia", bandit=1)


def test_junk_in_orders(playing):
    try_junk(playing.form("attack"), by=playing.codes("follower"), target="Grey Owl")
    try_junk(playing.form("pass"), to_faction="Docks")
    try_junk(playing.player.get(f"{playing.desk()}standing/").form())
    try_junk(playing.orders_form(), action="ready")


@pytest.mark.parametrize("number", ["9" * 25, "9" * 5000], ids=["huge", "endless"])
def test_junk_in_an_address(playing, number):
    url, token = playing.url, {CSRF: playing.gm.token()}
    for path in (f"turns/{number}/close/", f"turns/{number}/publish/1/", f"turns/{number}/retry/"):
        assert playing.gm.post(url + path, token).status == 404
    for path in (f"{url}seats/1/reports/", f"{url}seats/1/receipts/", f"{playing.api}reports/"):
        assert playing.player.get(f"{path}{number}/").status == 404
    assert playing.player.get(playing.desk(number)).status == 404
    assert playing.player.get(f"{playing.desk()}orders/attack/?target=%00%ff&edit={number}").status == 200


def test_markup_in_names_orders_and_reasons_stays_text_on_every_page(cast):
    for person in (cast.gm, cast.player):
        person.user.username = MARKUP + person.user.username
        person.user.save()
    cast.change(title=MARKUP)
    cast.send(1, SECT | {"name": MARKUP})
    cast.send(2, CLAN)
    pages = [cast.anonymous.get(cast.invitation()), cast.gm.get(cast.url), cast.rival.get(cast.url)]
    cast.gm.get(cast.url).form("start/").send().form("/publish/1/").send()
    cast.form("inquest").send(by=cast.codes("analyst", MARKUP), target=MARKUP)
    cast.form("guard").send(by=cast.codes("follower", MARKUP), target=MARKUP)
    cast.order(2, {"do": "find_enemy_sponsors", "by": cast.codes("analyst", "Docks"), "faction": MARKUP})
    cast.play()
    pages += crawl(cast.rival, "/").values()
    cast.gm.get(f"{cast.url}end/").form().send(winners=[1], reason=MARKUP)
    cast.publish()
    games.finalise(cast.game)
    pages += [*crawl(cast.player, "/").values(), *crawl(cast.gm, "/").values()]
    assert [page.url for page in pages if page.status != 200 or "blink" in page.tags] == []
    assert sum("&lt;blink&gt;" in page.html for page in pages) > len(pages) / 2
