"""Sending a lead to another faction (12.4)."""

import pytest

from factions import notes
from factions.advice.dossier import Claim
from factions.advice.tips import TOPICS, Tip, tip_of
from factions.archive import private
from factions.models import Hearsay
from factions.wording.dossier import CLAIMS
from gm.games.talk import Talk
from gm.models import Message
from tests.support.cast import twice
from tests.support.programs import Program

VALUES = {"faction": "Docks", "class": "bandit", "name": "Ivan Petrov"}


def send_links(page):
    return [link for link in page.links if "/dossier/send/" in link]


def send_form(cast, person=None, seat=1):
    person = person or cast.player
    (link,) = send_links(person.get(f"{cast.desk(seat)}dossier/?text="))
    return person.get(link).form()


def rivals_dossier(cast):
    return cast.rival.get(f"{cast.desk(2)}dossier/?text=")


def test_it_arrives_once_as_hearsay_with_the_senders_name_and_as_talk(playing):
    playing.tell("name", "Grey Owl", "Ivan Petrov")
    assert "The lead was sent to Docks." in twice(send_form(playing)).text
    assert Talk(playing.game, playing.player.user, playing.seat(1)).unread() == 0
    assert "Name: Ivan Petrov hearsay Apples · turn 1" in rivals_dossier(playing).text
    for reader, seat in ((playing.rival, 2), (playing.gm, None)):
        assert "The real name of Grey Owl is Ivan Petrov." in reader.get(playing.talk("1-2", seat)).text
    assert playing.rival.user.notices.filter(thread="1-2").exists()
    assert "Ivan Petrov" not in playing.gm.get(f"{playing.desk(2)}dossier/?text=").text


def test_a_confirmed_lead_a_lie_and_an_altered_one_arrive_alike(playing):
    arrived = []
    for value, confirmed, lie in (("Ivan", True, False), ("Ivan", False, True), ("Oleg", True, False)):
        lead = playing.tell("name", "Grey Owl", value, confirmed, lie=lie)
        playing.change(edition=f"{value}{lie}")
        send_form(playing).send(value="Ivan")
        arrived.append((Message.objects.latest("pk").text, private.dump(playing.seat(2))))
        notes.forget(playing.seat(2), notes.claim_key("name", "Grey Owl", "Ivan"))
        lead.delete()
    assert arrived == [arrived[0]] * 3 and arrived[0][1]["hearsay"]


def test_every_claim_but_a_miss_can_be_told():
    tips = {what: tip_of(Claim(what, "About", "Value"), "Ours") for what in CLAIMS}
    assert [what for what, tip in tips.items() if tip is None] == ["not_found", "name_failed"]
    assert tips["sponsor_lost"] == ("neutralised", "About", "Ours")
    assert tips["sponsor_removed"] == ("neutralised", "Value", "About")


def test_every_topic_can_be_sent_sent_on_and_imported(playing):
    player = Program(playing.player.user)
    for what, blanks in TOPICS.items():
        about, value = (VALUES.get(blank, f"{what} {blank}") if blank else "" for blank in blanks)
        lead = {"to_faction": "Docks", "what": what, "about": about, "value": value}
        player("POST", f"{playing.api}hearsay/send/", lead)
    for link in set(send_links(rivals_dossier(playing))):
        playing.rival.get(link).form().send()
    there, back = (notes.hearsay(playing.seat(number)) for number in (2, 1))
    assert {each.key for each in there} == {each.key for each in back} and len(back) == len(TOPICS)
    assert {each.source for each in back} == {"Docks"}
    assert playing.page("dossier/board/").status == 200
    stored = private.dump(playing.seat(1))
    Hearsay.objects.all().delete()
    private.restore(playing.seat(1), stored)
    assert notes.hearsay(playing.seat(1), received_only=True) == back


@pytest.mark.parametrize("code", ["*Owl*", "<b>Owl</b>", "`Owl`", "[Owl](https://example.org)", "100%(a)s"])
def test_what_is_typed_stays_text(playing, code):
    playing.tell("suspect", "Grey Owl")
    send_form(playing).send(about=code)
    assert code in playing.rival.get(playing.talk("1-2", 2)).text
    assert code in rivals_dossier(playing).text


def test_a_blank_ones_own_faction_or_one_that_is_out_is_refused_with_the_form_kept(playing):
    playing.tell("name", "Grey Owl", "Ivan Petrov")
    player, form = Program(playing.player.user), send_form(playing)
    page = form.send(value="Oleg", about=" - ")
    assert page.alerts and page.form().values["value"] == ["Oleg"]
    own = {"to_faction": "Apples", "what": "suspect", "about": "Grey Owl"}
    assert player.refused("POST", f"{playing.api}hearsay/send/", own)[0] == 400
    playing.game.seats.filter(number=2).update(out=True)
    assert "Docks is out of the game." in form.send().text
    playing.game.seats.filter(number=1).update(out=True)
    assert "Your faction is out of the game." in form.send().text
    assert not Message.objects.exists() and not send_links(playing.page("dossier/?text="))


def test_a_rumour_of_death_calls_off_no_hunt(playing):
    playing.tell("suspect", "Grey Owl")
    for what in ("dead", "murder"):
        notes.receive(playing.seat(1), Tip(what, "Grey Owl"), "Docks", 1)
    assert f"{playing.desk()}orders/attack/?target=Grey%20Owl" in playing.page("dossier/").links
    page = playing.form("attack").send(by=playing.codes("follower")[:1], target="Grey Owl")
    assert playing.saved() and "no living character" not in page.text


def test_a_seat_played_through_the_gm_gets_it_on_its_sheet_and_he_sends_and_removes_for_it(playing):
    notes.hear(playing.seat(2), [("suspect", "Private Whisper", "")], "")
    assert playing.gm.get(f"{playing.desk(2)}dossier/send/").status == 404
    playing.game.seats.filter(number=2).update(user=None, nickname="Lev")
    playing.tell("name", "Grey Owl", "Ivan Petrov")
    send_form(playing).send()
    (sheet,) = Program(playing.gm.user)("GET", f"{playing.api}turn-sheet/?markup=text&seat=2")["parts"]
    assert "The real name of Grey Owl is Ivan Petrov." in sheet
    assert "Grey Owl — Name: Ivan Petrov (hearsay)" in sheet and "Private Whisper" not in sheet
    send_form(playing, playing.gm, 2).send(value="Oleg")
    assert "Name: Oleg refuted Docks" in playing.page("dossier/?text=").text
    (removing,) = (
        form
        for form in playing.gm.get(f"{playing.desk(2)}dossier/?text=").forms
        if "forget" in dict(form.buttons)
    )
    removing.send(notes.claim_key("name", "Grey Owl", "Ivan Petrov"))
    assert [each.about for each in notes.hearsay(playing.seat(2))] == ["Private Whisper"]


def test_a_flood_pushes_out_only_its_senders_oldest(playing, monkeypatch):
    monkeypatch.setattr(notes, "MAX_KEPT", 3)
    seat = playing.seat(1)
    notes.receive(seat, Tip("suspect", "Fair"), "Yard", 1)
    for code in "ABCD":
        notes.receive(seat, Tip("suspect", code), "Docks", 1)
    notes.hear(seat, [("suspect", "Own", "")], "")
    assert [each.about for each in notes.hearsay(seat)] == ["Fair", "C", "D", "Own"]


def test_what_a_rival_sends_cannot_change_how_orders_are_read_and_can_be_named_in_full(playing):
    playing.tell("suspect", "Grey Owl 12")
    sent = [
        ("suspect", "robs"),
        ("suspect", "Owl"),
        ("name", "X", "Grey Owl 12"),
        ("name", "Red Fox 27", "Ivan Petrov"),
    ]
    for tip in sent:
        notes.receive(playing.seat(1), Tip(*tip), "Docks", 1)
    carrier = playing.notebook.carrier
    first, second = (code for code in playing.codes("follower") if code != carrier)
    lines = (f"{first} attacks Owl", f"{second} robs", f"{carrier} writes Ivan Petrov")
    text = "\n".join([*lines, f"{playing.codes('analyst')[0]} finds the faction of Red Fox 27"])
    read = Program(playing.player.user)("POST", f"{playing.api}orders/read/", {"text": text})["orders"]
    assert [(each["do"], each.get("target") or each.get("name")) for each in read] == [
        ("attack", "Grey Owl 12"),
        ("rob", None),
        ("write", "Ivan Petrov"),
        ("find_faction", "Red Fox 27"),
    ]
