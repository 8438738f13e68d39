"""Whatever is typed into whichever field, the site answers, and markup stays text."""

import pytest

from tests.support.cast import CLAN, PASSWORD, SECT
from tests.support.client import CSRF, Browser, crawl
from tests.support.junk import MARKUP, runs_markup, try_junk

#: The pages, by route, on which what is typed in each field can be read.
SHOWN = {
    "clan": "public-page desk orders order dossier hearsay note board report talk thread game turn end "
    "overview receipt replace ruling turn-sheet description tip",
    "label": "desk orders order turn-sheet",
    "code": "tip dossier board note order turn-sheet",
    "name": "tip dossier board order turn-sheet",
    "victim": "tip dossier board note order turn-sheet",
    "sponsor": "tip dossier order turn-sheet",
    "source": "dossier",
    "general": "dossier note",
    "note": "dossier note",
    "request": "orders request receipt game turn overview",
    "message": "thread",
    "written": "desk message orders receipt turn report ruling turn-sheet",
    "target": "message orders receipt turn report dossier ruling turn-sheet",
    "ward": "message orders receipt turn report ruling turn-sheet",
    "news": "turn report",
    "aside": "turn report",
}


def test_junk_in_a_visitors_forms(cast):
    try_junk(Browser().get(cast.invitation()).form(), username="Misa", password=PASSWORD)
    try_junk(Browser().get("/sign-in/").form(), username="gm", password=PASSWORD)
    try_junk(cast.player.get("/").form("/language/"), language="ru")


def test_junk_in_a_gms_forms(cast):
    try_junk(cast.gm.get("/new/death-note/").form(), "rules-bandit_price", title="Snow")
    try_junk(cast.gm.get(cast.url).form("seats/", number=3), action="drop")
    cast.begin()
    try_junk(cast.gm.get(f"{cast.url}end/").form(), reason="Enough")


def test_junk_in_rulings(playing):
    code = playing.codes("follower")[0]
    playing.order(1, {"do": "rob", "by": [code]})
    playing.close()
    valid = {
        f"faces?{playing.at('roll')}": {},
        "characters": {"faction": "Docks", "class": "fighter"},
        "crime": {"offence": "murder", "victim": "Baker", "culprits": code},
        "lead": {"faction": "Docks", "what": "name", "about": code, "value": "Somebody"},
    }
    for kind, typed in valid.items():
        try_junk(playing.ruling_form(kind), **typed, reason="Why")


def test_junk_in_the_clock_and_the_notices(playing):
    try_junk(playing.gm.get(playing.url).form("extend/"))
    try_junk(playing.gm.get(f"{playing.url}seats/1/replace/").form())
    webhook = f"https://discord.com/api/webhooks/{'1' * 18}/{'a' * 68}"
    try_junk(playing.gm.get("/notices/").form("/discord/"), **{"discord-address": webhook})
    try_junk(playing.gm.get(f"{playing.url}turns/0/take-back/").form(), reason="Why")


def test_junk_in_a_founding(cast):
    form = cast.player.get(cast.desk()).form()
    form.values = {name: form.values[name] for name in (CSRF, "turn", "revision", "salt", "carrier")}
    try_junk(form, name="Apples", kind="mafia", bandit=1)


def test_junk_in_orders(playing):
    try_junk(playing.form("attack"), by=playing.codes("follower"), target="Grey Owl")
    try_junk(playing.form("pass"), to_faction="Docks")
    try_junk(playing.player.get(f"{playing.desk()}standing/").form())
    try_junk(playing.orders_form(), action="ready")
    try_junk(playing.page("request/").form())


def test_junk_in_the_shortcuts_and_the_preview_of_an_order(playing):
    form = playing.form("attack")
    form.values = {name: form.values[name] for name in (CSRF, "turn", "revision")}
    try_junk(form, all="follower", known="Grey Owl", mode="kill", preview="page")


def test_junk_in_the_dossier(playing):
    try_junk(playing.page("dossier/hearsay/").form(), code="Grey Owl")
    try_junk(playing.page("dossier/send/?what=name").form(), about="Grey Owl", value="Ivan")
    try_junk(playing.page("dossier/note/").form())
    labels = playing.page("labels/").form()
    labels.values = {name: labels.values[name] for name in (CSRF, "label_0")}
    try_junk(labels)
    playing.page("dossier/hearsay/").form().send(code="Grey Owl")
    _language, search, forget, _sign_out = playing.page("dossier/?text=").forms
    try_junk(search)
    try_junk(forget, forget="")


def test_junk_in_talk_prose_and_the_time_zone(playing):
    try_junk(playing.player.get(playing.talk("1-2")).form(), text="Hello")
    try_junk(playing.player.get(playing.talk()).form())
    try_junk(playing.player.get("/time-zone/").form())
    playing.close()
    try_junk(playing.gm.get(f"{playing.url}turns/1/").form("/publish/1/"), preview="1")


@pytest.mark.parametrize("number", ["9" * 25, "9" * 5000], ids=["huge", "endless"])
def test_junk_in_an_address(playing, number):
    url, token = playing.url, {CSRF: playing.gm.token()}
    for path in (f"turns/{number}/close/", f"turns/{number}/publish/1/", f"turns/{number}/retry/"):
        assert playing.gm.post(url + path, token).status == 404
    for path in (f"{url}seats/1/reports/", f"{url}seats/1/receipts/", f"{playing.api}reports/"):
        assert playing.player.get(f"{path}{number}/").status == 404
    assert playing.player.get(playing.desk(number)).status == 404
    assert playing.player.get(f"{playing.desk()}orders/attack/?target=%00%ff&edit={number}").status == 200
    assert playing.page(f"dossier/note/?about=%00%ff{number}").status == 200
    assert playing.player.get(f"{playing.talk('all')}?page={number}").status == 200
    assert playing.player.get(playing.talk(f"1-{number}")).status == 404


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
    cast.finalise()
    pages += [*crawl(cast.player, "/").values(), *crawl(cast.gm, "/").values()]
    assert [page.url for page in pages if page.status != 200 or runs_markup(page)] == []
    assert sum("&lt;script&gt;" in page.html for page in pages) > len(pages) / 2


def tagged(field):
    return f"<script>{field}</script>"


def type_everywhere(cast):
    """A script tag that names its field, in each text field of a game under way."""
    cast.page("labels/").form().send(**{f"label_{place}": tagged("label") for place in range(4)})
    heard = {field: tagged(field) for field in ("code", "name", "victim", "sponsor", "source")}
    cast.page("dossier/hearsay/").form().send(**heard, faction=tagged("clan"))
    cast.page("dossier/note/").form().send(text=tagged("general"))
    cast.page(f"dossier/note/?about={tagged('code')}").form().send(text=tagged("note"))
    cast.page("request/").form().send(text=tagged("request"))
    cast.player.get(cast.talk("1-2")).form().send(text=tagged("message"))
    carrier = cast.notebook.carrier
    first, second = (code for code in cast.codes("follower") if code != carrier)
    cast.form("write").send(by=carrier, name=tagged("written"))
    cast.form("attack").send(by=first, target=tagged("target"))
    cast.form("guard").send(by=second, target=tagged("ward"))


def test_a_script_tag_typed_in_any_field_is_shown_as_text_wherever_it_appears(cast):
    cast.send(1, SECT)
    cast.send(2, CLAN | {"name": tagged("clan")})
    cast.gm.get(cast.url).form("start/").send().form("/publish/1/").send()
    cast.capture(cast.codes("bandit", tagged("clan"))[0])
    type_everywhere(cast)
    pages = [*crawl(cast.player, "/").values(), cast.gm.get(cast.url)]
    cast.close()
    prose = {"prose-all": tagged("news"), "prose-1": tagged("aside")}
    cast.gm.get(f"{cast.url}turns/1/").form("/publish/1/").send("1", **prose)
    pages += crawl(cast.gm, "/").values()
    cast.publish()
    pages += [cast.player.get(f"{cast.url}seats/1/reports/1/"), cast.page("dossier/?text=")]
    assert [page.url for page in pages if page.status != 200 or runs_markup(page)] == []

    def shown(field):
        return {page.response.resolver_match.url_name for page in pages if tagged(field) in page.text}

    assert {field: shown(field) for field in SHOWN} == {
        field: set(names.split()) for field, names in SHOWN.items()
    }
