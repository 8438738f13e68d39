"""Notices by e-mail, Telegram and Discord, and a lost password, against stand-ins on loopback."""

from datetime import timedelta

import pytest
from django.utils import timezone

from gm.contract.limits import MAX_ASKED
from gm.models import Channel
from gm.notifications import delivery
from gm.notifications.delivery import deliver_due
from gm.notifications.letters import RETRIES
from gm.runtime import heartbeat
from tests.support.cast import SECRET, run_sweep
from tests.support.client import Browser
from tests.support.discord import HOOK, refusal
from tests.support.letters import ADDRESSES, channel_form, give, link_in

pytestmark = pytest.mark.game("toy")


def down(path):
    return refusal(500, 0)


def test_nobody_gets_a_letter_without_opting_in_nor_at_an_address_that_is_not_confirmed(playing, mail):
    give(playing.player, "email")
    playing.play()
    deliver_due()
    assert [letter["Subject"] for _to, letter in mail.letters] == ["Confirm your address for Death Note GM"]


def test_an_address_is_confirmed_only_by_its_own_account_and_only_by_a_post(playing, mail):
    give(playing.player, "email")
    assert playing.rival.get(link_in(mail)).status == 410
    form = playing.player.get(link_in(mail)).form()
    assert not Channel.objects.get().confirmed
    form.send()
    assert Channel.objects.get().confirmed


def test_a_test_reaches_each_channel(connected, misa, discord, mail):
    for kind in (*ADDRESSES, "telegram"):
        channel_form(connected.player, kind).send("1")
    deliver_due()
    assert mail.letters[0][0] == [ADDRESSES["email"]]
    assert ["This is a test" in text for text in (*misa.texts, *discord.texts, *mail.texts())] == [True] * 3
    page = connected.player.get("/notices/")
    assert (page.text.count("Last sent"), "t" * 40 in page.html) == (3, False)


@pytest.mark.game("death-note")
def test_fault_11_letters_carry_a_link_and_nothing_of_what_happened(
    connected, telegram, misa, discord, mail, later
):
    cast = connected
    cast.order(2, {"do": "attack", "by": cast.codes("bandit", "Docks"), "target": cast.codes("analyst")[0]})
    cast.rival.get(cast.talk("1-2", 2)).form().send(text="A secret offer")
    cast.play()
    later(minutes=5)
    said = [*mail.texts(), *misa.texts, *discord.texts]
    words = sorted(" ".join(text.replace("\\", "").split()) for text in said)
    start = f"https://games.test{cast.url}seats/1"
    published, message = (
        f"Rain: Turn 1 is published. {start}/reports/1/",
        f"Rain: You have a new message. {start}/talk/",
    )
    assert words == [published] * 3 + [message] * 3
    assert SECRET not in repr((telegram.calls, discord.messages))


def test_a_games_name_stays_text_in_a_header_and_in_both_chats(connected, misa, discord, mail):
    connected.change(title="<b>@everyone</b> [x](y)\r\nBcc: spy@mail.test")
    connected.play()
    deliver_due()
    ((to, letter),), (posted,) = mail.letters, discord.messages
    assert (to, letter["Bcc"]) == ([ADDRESSES["email"]], None)
    assert misa.texts[0].startswith("<b>@everyone</b> [x](y)")
    assert ("[x](y)" in posted["content"], posted["allowed_mentions"]) == (False, {"parse": []})


def test_a_letter_is_in_its_readers_language(connected, mail):
    connected.player.get("/").form("/language/").send("ru")
    connected.play()
    deliver_due()
    assert "опубликован" in mail.texts()[0]


def test_fault_16_a_reminder_names_the_moment_in_its_readers_zone(connected, mail, later):
    connected.player.get("/time-zone/").form().send(time_zone="Asia/Tokyo")
    later(hours=37)
    heartbeat.stamp(heartbeat.SWEEP)
    run_sweep()
    deliver_due()
    hour = f"{(connected.turn.deadline + timedelta(hours=9)):%H:%M}"
    assert [(hour in text, "Asia/Tokyo" in text) for text in mail.texts()] == [(True, True)]


def test_a_chat_that_is_down_holds_up_no_turn_and_is_tried_again_until_it_answers(
    connected, telegram, misa, discord, mail, later
):
    discord.interfere = down
    telegram.fail("sendMessage")
    connected.play()
    assert (connected.turn.number, telegram.calls, discord.calls) == (2, [], [])
    deliver_due()
    deliver_due()
    assert (len(telegram.calls), len(discord.calls), len(mail.letters)) == (1, 1, 1)
    discord.interfere = lambda path: None
    later(minutes=2)
    later(hours=10)
    assert (len(misa.texts), len(discord.texts), len(mail.letters)) == (1, 1, 1)


def test_a_letter_is_given_up_in_the_end_and_its_page_says_so(playing, discord, later):
    discord.interfere = down
    give(playing.player, "discord")
    for _ in range(len(RETRIES) + 2):
        later(hours=5)
    assert len(discord.calls) == len(RETRIES) + 1
    page = playing.player.get("/notices/").text
    assert ("out of order" in page, "tried again" in page) == (True, False)


def test_fault_16_a_letter_that_is_out_of_date_is_not_tried_again(connected, discord, later):
    discord.interfere = down
    connected.play()
    deliver_due()
    connected.order(1)
    later(hours=1)
    assert len(discord.calls) == 1


def test_a_cause_that_is_unticked_brings_no_letter(connected, telegram, discord, mail):
    connected.player.get("/notices/").form().send(wanted=["deadline"])
    connected.play()
    deliver_due()
    assert (telegram.calls, discord.calls, mail.letters) == ([], [], [])


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        ("discord", "{here}/api/webhooks/" + HOOK),
        ("discord", "https://discord.com.other.test/api/webhooks/" + HOOK),
        ("discord", HOOK + "/../../other"),
        ("discord", HOOK + "?avatar_url={here}"),
        ("discord", HOOK + "?thread_id=1/../other"),
        ("email", "a@mail.test, b@mail.test"),
    ],
)
def test_nothing_but_an_id_a_token_or_one_address_is_taken(cast, telegram, discord, mail, kind, typed):
    assert give(cast.player, kind, typed.format(here=discord.url)).faults == {f"{kind}-address"}
    assert (Channel.objects.count(), telegram.calls, discord.calls, mail.letters) == (0, [], [], [])


def test_a_threads_link_can_name_no_other_address(cast, discord):
    page = give(cast.player, "discord", **{"discord-thread": f"{discord.url}/223456789012345678"})
    assert (page.faults, discord.calls) == ({"discord-thread"}, [])


def test_a_pasted_webhook_url_is_cut_down_to_its_id_and_token_and_no_redirect_is_followed(cast, discord):
    discord.interfere = lambda path: (307, {}, {"Location": "/elsewhere"})
    give(cast.player, "discord", f"https://discord.com/api/webhooks/{HOOK}")
    assert discord.calls == [f"/webhooks/{HOOK}?wait=true"]


def test_nobody_can_flood_a_mailbox(cast, mail):
    give(cast.player, "email")
    for _ in range(MAX_ASKED):
        page = channel_form(cast.player, "email").send("1")
        deliver_due()
    assert (len(mail.letters), page.alerts) == (MAX_ASKED, 1)


def test_a_lost_password_is_reset_by_a_link_that_works_once_and_signs_out_other_devices(playing, mail):
    give(playing.player, "email")
    playing.player.get(link_in(mail)).form().send()
    mail.letters.clear()
    visitor = Browser()
    answers = [
        visitor.get("/lost-password/").form().send(name=name).text for name in ("nobody", "rival", "PLAYER")
    ]
    deliver_due()
    assert (len(set(answers)), len(mail.letters)) == (1, 1)
    typed = "quite another phrase"
    visitor.get(link_in(mail)).form().send(new_password1=typed, new_password2=typed)
    assert visitor.signed_in_as == playing.player.user.pk
    assert Browser().get(link_in(mail)).status == 410
    assert playing.page().url.startswith("/sign-in/")


def test_a_waiting_reset_is_dropped_once_the_site_forbids_those(connected, mail, settings):
    Browser().get("/lost-password/").form().send(name="player")
    settings.RESET_BY_MAIL = False
    deliver_due()
    assert (connected.player.user.letters.get().due_at, mail.letters) == (None, [])


def test_without_mail_the_page_sends_one_to_the_operator(cast, settings):
    settings.EMAIL_HOST = ""
    page = Browser().get("/lost-password/")
    assert "name" not in [name for form in page.forms for name in form.values]
    assert "/notices/email/" not in cast.player.get("/notices/").html


def test_a_channel_of_an_unknown_type_is_sent_nowhere(playing, caplog):
    channel = playing.player.user.channels.create(kind="pigeon", address="1/a", confirmed=True)
    letter = channel.letters.create(user=channel.user, purpose="test", due_at=timezone.now())
    delivery.deliver_due()
    letter.refresh_from_db()
    assert (letter.sent_at, "by pigeon was not delivered: KeyError" in caplog.text) == (None, True)
