"""What is done when a service is slow, limits the site, or refuses a letter."""

import threading

import pytest
from django.db import OperationalError

from gm.models import Channel, Letter
from gm.notifications import delivery, letters, outbound, subscriptions
from gm.notifications.delivery import Courier, deliver_due
from gm.notifications.trials import try_mail, try_telegram
from tests.support.discord import HOOK, THREAD, refusal
from tests.support.letters import ADDRESSES, channel_form, give, store
from tests.support.servers import PATIENCE
from tests.support.telegram.server import TOKEN

pytestmark = pytest.mark.game("toy")


def publish(cast):
    cast.play()
    deliver_due()


def bell(person):
    return person.get("/").texts("a", "bell")[0].removeprefix("Notices")


def test_channels_that_hang_hold_up_no_other_and_each_letter_goes_once(
    connected, discord, mail, misa, monkeypatch
):
    monkeypatch.setattr(delivery, "AT_ONCE", 2)
    other, answer = HOOK.replace("t", "u"), threading.Event()
    discord.hooks.add(other)
    store(connected.rival, "discord", other)
    discord.interfere = lambda path: None if other in path or answer.wait(PATIENCE) else refusal(500, 0)
    courier = Courier()
    for turn in (1, 2):
        connected.play()
        while Letter.objects.exclude(sent_at=None).count() < 3 * turn:
            courier.start_due()
            courier.record_ended(0.05)
    assert (len(mail.letters), len(misa.texts), len(discord.messages), len(discord.calls)) == (2, 2, 2, 3)
    answer.set()
    courier.record_ended(PATIENCE)
    deliver_due()
    assert (len(discord.messages), len(discord.calls)) == (4, 4)


def test_a_rate_limit_holds_its_own_channel_for_as_long_as_it_says(connected, discord, telegram, misa, later):
    discord.interfere = lambda path: (429, {"retry_after": 3599.5}, {"Retry-After": 3600})
    telegram.fail("sendMessage", 429, times=len(letters.RETRIES) + 2, retry_after=20)
    publish(connected)
    discord.interfere = lambda path: None
    later(seconds=10)
    assert len(telegram.calls) == 1
    for _ in range(len(letters.RETRIES) + 2):
        later(seconds=21)
    assert (len(misa.texts), len(discord.calls)) == (1, 1)
    later(hours=1)
    assert len(discord.messages) == 1


def test_a_letter_whose_reply_never_comes_is_not_doubled(
    connected, telegram, misa, discord, mail, later, monkeypatch
):
    monkeypatch.setattr(outbound, "REPLY_SECONDS", 0.3)
    given_up = threading.Event()
    discord.interfere = lambda path: given_up.wait(PATIENCE) and None
    telegram.lose_reply("sendMessage")
    mail.hangs_up = True
    publish(connected)
    given_up.set()
    later(hours=1)
    assert (len(telegram.calls), len(discord.calls), len(mail.letters)) == (1, 1, 1)
    assert connected.player.get("/notices/").text.count("It may have arrived") == 3


def test_a_letter_that_arrived_while_the_database_was_away_is_not_doubled(
    playing, discord, later, monkeypatch
):
    def away(*args):
        raise OperationalError

    subscriptions.ask(store(playing.player, "discord", HOOK))
    (courier := Courier()).start_due()
    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(letters, "sent", away)
        courier.record_ended(PATIENCE)
    courier.record_ended(0)
    later(hours=1)
    assert len(discord.calls) == 1


def test_a_block_stops_the_chat_and_tells_its_owner_who_starts_it_again(
    connected, telegram, misa, mail, later
):
    misa.block()
    publish(connected)
    assert "Telegram: your notices have stopped. The bot may not write" in mail.texts()[-1]
    assert bell(connected.player) == "2"
    assert "your notices have stopped" in connected.player.get("/notices/").text
    assert bell(connected.player) == ""
    publish(connected)
    later(hours=1)
    assert len(telegram.calls) == 1
    misa.unblock()
    channel_form(connected.player, "telegram").send("1")
    publish(connected)
    assert (len(misa.texts), "have stopped" in connected.player.get("/notices/").text) == (2, False)


@pytest.mark.parametrize(
    ("reply", "stopped"),
    [
        (refusal(404, 10015), "webhook"),
        (refusal(401, 50027), "webhook"),
        (refusal(400, 10003), "thread"),
        (refusal(400, 40067), "forum"),
        (refusal(400, 200000), ""),
        ((403, "Blocked by your provider", {}), ""),
    ],
)
def test_only_discords_own_lasting_refusal_stops_a_webhook(playing, discord, reply, stopped):
    discord.interfere = lambda path: reply
    give(playing.player, "discord")
    assert Channel.objects.get().stopped == stopped


@pytest.mark.parametrize(
    ("answer", "stopped", "owner_told"),
    [
        ("550 5.1.1 No such user", "mailbox", False),
        ("450 Later", "", False),
        ("554 5.7.1 Relay denied", "", True),
    ],
)
def test_a_refused_recipient_is_blamed_on_whoever_can_mend_it(playing, mail, answer, stopped, owner_told):
    mail.to_recipient = answer
    give(playing.player, "email")
    assert Channel.objects.get().stopped == stopped
    assert ("the site cannot send" in playing.gm.get("/notices/").text) == owner_told


def test_a_bad_token_is_told_once_to_the_sites_owner_and_its_letters_wait(
    connected, telegram, misa, mail, later, caplog
):
    store(connected.gm, "email", "owner@mail.test")
    telegram.token = "1:revoked"
    publish(connected)
    for _ in range(len(letters.RETRIES) + 2):
        later(minutes=6)
    (told,) = [letter.get_content() for to, letter in mail.letters if to == ["owner@mail.test"]]
    assert ("does not accept the token" in told, bell(connected.gm)) == (True, "1")
    pages = [person.get("/notices/").text for person in (connected.gm, connected.rival)]
    assert ["does not accept the token" in page for page in pages] == [True, False]
    assert TOKEN not in caplog.text + told + "".join(pages)
    telegram.token = TOKEN
    assert try_telegram() is None
    deliver_due()
    assert (len(misa.texts), "token" in connected.gm.get("/notices/").text) == (1, False)


def test_a_wrong_mail_login_is_told_to_the_sites_owner_and_is_not_hammered(playing, mail, settings, later):
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "gm", "wrong"
    give(playing.player, "email")
    give(playing.rival, "email", "rival@mail.test")
    assert Letter.objects.exclude(failed_at=None).count() == 1
    assert "user name and password" in playing.gm.get("/notices/").text
    assert "its owner has been told" in playing.player.get("/notices/").text
    store(playing.gm, "email", "owner@mail.test")
    assert "change nothing" not in playing.gm.get("/notices/").text
    settings.EMAIL_HOST_PASSWORD = mail.password
    later(minutes=6)
    assert len(mail.letters) == 2


def test_a_service_that_stays_out_of_reach_is_told_to_the_sites_owner(playing, discord, later):
    discord.interfere = lambda path: (403, "Blocked by your provider", {})
    give(playing.player, "discord")
    later(minutes=2)
    assert bell(playing.gm) == ""
    later(minutes=6)
    assert "Discord: the site cannot send" in playing.gm.get("/notices/").text


def test_a_moved_group_is_followed(playing, telegram, misa):
    group = telegram.group()
    store(playing.player, "telegram", group.id)
    new = group.migrate(misa)
    publish(playing)
    publish(playing)
    assert (len(new.texts), len(telegram.calls), Channel.objects.get().address) == (2, 3, str(new.id))


@pytest.mark.parametrize(
    ("address", "thread"),
    [
        (f"https://discord.com/api/webhooks/{HOOK}?wait=true&thread_id={THREAD}", ""),
        (HOOK, f"https://discord.com/channels/523456789012345678/{THREAD}"),
        (HOOK, f"https://discord.com/channels/523456789012345678/{THREAD}/623456789012345678"),
        (HOOK, THREAD),
    ],
)
def test_a_letter_goes_to_the_thread_that_was_given(cast, discord, address, thread):
    discord.threads.add(THREAD)
    give(cast.player, "discord", address, **{"discord-thread": thread})
    assert [each["thread"] for each in discord.messages] == [THREAD]


def test_a_forum_gets_one_post_for_all_letters(playing, discord):
    discord.forum = True
    give(playing.player, "discord")
    publish(playing)
    assert [each["thread"] for each in discord.messages] == [THREAD, THREAD]


@pytest.mark.parametrize(
    ("changed", "words"),
    [
        ({"EMAIL_HOST_USER": "gm", "EMAIL_HOST_PASSWORD": "wrong"}, "user name and password"),
        ({"EMAIL_HOST_USER": "gm", "EMAIL_HOST_PASSWORD": "пароль"}, "user name and password"),
        ({"EMAIL_USE_TLS": True}, "kind of encryption"),
        ({"EMAIL_USE_SSL": True}, "kind of encryption"),
        ({"EMAIL_HOST": ""}, "not set up"),
    ],
)
def test_a_trial_of_mail_names_the_cause(db, mail, settings, changed, words):
    assert (try_mail(), try_mail(ADDRESSES["email"]), len(mail.letters)) == (None, None, 1)
    for name, value in changed.items():
        setattr(settings, name, value)
    assert words in try_mail()


def test_a_trial_of_telegram_names_the_cause(db, telegram, settings):
    settings.TELEGRAM_BOT_NAME = "other_bot"
    assert "@the_bot" in try_telegram()
    telegram.token = "1:revoked"
    assert "@BotFather" in try_telegram()
    settings.TELEGRAM_PROXY = telegram.url.replace("http", "unknown")
    assert "proxy" in try_telegram()
