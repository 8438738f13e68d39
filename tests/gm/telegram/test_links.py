"""Who gets tied to what, and what a chat is sent unasked."""

import re

from django.utils import timezone

from gm.games import leaving, seating, through_gm
from gm.games.sent_sheets import sent_sheets
from gm.models import Channel, ChatLink
from gm.telegram import posts, ties
from gm.turns import clock
from tests.support.cast import account, twice
from tests.support.telegram.playing import AGREE, READY, offered

NO_SEAT = "has no seat in any game"


def link_on(page):
    return re.search(r'value="(https://t\.me/[^"]+)"', page.html)[1]


def test_a_seats_link_works_once_and_no_secret_comes_before_he_asks(bot, telegram, game):
    link = link_on(twice(game.gm.get(f"{game.url}round/").form("2/telegram/")))
    mello, thief, code = telegram.person("Mihael"), telegram.person(), game.codes("bandit", "Docks")[0]
    told = bot.after(mello, mello.follow(link))
    assert "as Mello" in told
    assert "Telegram will then hold them too" in told
    assert "has been used" in bot.after(thief, thief.follow(link))
    game.play()
    assert code not in told + bot.write(mello, "/sheet") + bot.write(mello, "bandits rob")
    assert "copy them for him" in game.gm.get(f"{game.url}round/").text

    sheet = bot.press(mello, AGREE)

    assert code in sheet
    assert READY in offered(mello)
    assert "In Telegram: Mihael The bot sends him each new sheet." in game.gm.get(f"{game.url}round/").text


def test_start_and_all_else_is_answered_in_a_strangers_language(bot, telegram):
    stranger, russian = telegram.person(language="de"), telegram.person(language="ru")
    for text in ("/start", "/sheet", "/ready", "/", "/dance", "rob"):
        assert NO_SEAT in bot.write(stranger, text)
    assert "has expired" in bot.write(stranger, "/start nothing")
    assert "only text" in bot.write(stranger, None, sticker={})
    assert "out of date" in bot.press(stranger, data="agree")
    assert "мастер" in bot.write(russian, "/start")
    assert "мастер" in bot.press(stranger, data="language:ru")


def test_an_expired_or_withdrawn_link_ties_nothing(bot, telegram, game):
    person, seat = telegram.person(), game.seat(2)
    for kill in (
        lambda: ChatLink.objects.update(expires_at=timezone.now()),
        lambda: ties.disconnect_seat(seat),
    ):
        ties.invite_seat(seat)
        link = ChatLink.objects.get().address
        kill()
        assert "has expired" in bot.after(person, person.follow(link))


def test_a_gm_who_follows_a_players_link_does_not_spend_it(bot, telegram, game):
    gm, mello = telegram.person(), telegram.person()
    ties.invite_account(game.gm.user)
    bot.after(gm, gm.follow(ChatLink.objects.get().address))
    ties.invite_seat(game.seat(2))
    link = ChatLink.objects.get().address
    assert "You run this game" in bot.after(gm, gm.follow(link))
    assert "as Mello" in bot.after(mello, mello.follow(link))


def test_a_chat_gets_no_second_seat_in_a_game(bot, game):
    player = bot.connect(game.seat(1))
    assert "already has a seat" in bot.connect(game.seat(2), player, agree=False).texts[-1]


def test_each_new_sheet_comes_once_and_is_marked_as_sent(bot, game, mello):
    game.close()
    assert bot.after(mello) == ""
    game.publish()
    posts.queue_due()
    assert sent_sheets(game.game) == {}
    assert bot.after(mello).count("Rain · Turn 2 · Docks") == 1
    assert (bot.after(mello), sent_sheets(game.game)) == ("", {2: "yes"})
    game.take_back()
    assert "has taken turn 1 back" in bot.after(mello)
    game.publish()
    assert "This sheet replaces the one before" in bot.after(mello)


def test_one_who_is_out_is_told_so_and_then_only_of_the_end(bot, game, mello):
    def next_turn():
        game.game.turns.filter(status="open").update(opened_at=timezone.now())
        return bot.after(mello)

    game.game.seats.filter(number=2).update(out=True)
    game.game.turns.filter(status="open").update(phase_data=game.turn.phase_data | {"actors": [1]})
    assert "out of the game" in next_turn()
    assert next_turn() == ""
    game.end()
    game.publish()
    assert "The game is over" in bot.after(mello)


def test_stop_and_a_block_end_the_sheets(bot, game, mello):
    bot.write(mello, "/stop")
    game.play()
    assert bot.after(mello) == ""
    bot.write(mello, "/sheet")
    assert "Turn 2" in bot.press(mello, AGREE)
    mello.block()
    bot.settle()
    assert "has stopped the bot" in game.gm.get(f"{game.url}round/").text


def test_a_replaced_player_gets_nothing_more_even_what_was_waiting(bot, game, mello):
    bot.write(mello, "bandits rob")
    game.play()
    posts.queue_due()
    leaving.replace(game.seat(2), "Mello", False, game.gm.user)
    through_gm.seat_through_gm(game.seat(2), game.gm.user, "Mello")
    assert bot.after(mello) == "“Rain” is no longer played from this chat."
    assert "out of date" in bot.press(mello, READY)
    assert NO_SEAT in bot.write(mello, "/sheet")


def test_another_nickname_may_be_another_person_so_it_ends_the_chat_and_its_link(bot, game, mello):
    through_gm.seat_through_gm(game.seat(2), game.gm.user, "MELLO")
    assert game.codes("bandit", "Docks")[0] in bot.write(mello, "/sheet")
    assert "Another nickname disconnects" in game.gm.get(game.url).text
    through_gm.seat_through_gm(game.seat(2), game.gm.user, "Near")
    assert "no longer played" in bot.after(mello)
    assert NO_SEAT in bot.write(mello, "/sheet")
    ties.invite_seat(game.seat(2))
    through_gm.seat_through_gm(game.seat(2), game.gm.user, "Matt")
    assert not ChatLink.objects.exists()


def test_a_seat_that_is_handed_to_an_account_leaves_the_chat(bot, game, mello):
    seating.join(game.seat(2), account("near"))
    assert "no longer played" in bot.after(mello)
    assert NO_SEAT in bot.write(mello, "/sheet")


def test_an_account_connects_by_a_link_until_its_password_changes(bot, telegram, game):
    person, user = telegram.person(), game.player.user
    form = game.player.get("/notices/").diverted["/telegram/"]
    link = link_on(form.force())
    assert link_on(form.force()) == link
    bot.after(person, person.follow(link))
    assert user.channels.get().address == str(person.id)
    assert game.codes("analyst")[0] in bot.press(person, AGREE)
    user.set_password("another long phrase")
    user.save()
    assert NO_SEAT in bot.write(person, "/sheet")
    assert not user.channels.exists()


def test_removing_the_channel_disconnects_the_chat(bot, game):
    player = bot.connect(game.seat(1))
    game.player.get("/notices/").form("/notices/telegram/").send("remove")
    assert NO_SEAT in bot.write(player, "/sheet")


def test_a_chat_id_that_was_typed_stays_and_opens_no_game(bot, telegram, game):
    person = telegram.person()
    game.player.user.channels.create(
        kind="telegram", address=person.id, confirmed=True, language="en", stopped="blocked"
    )
    assert NO_SEAT in bot.write(person, "/sheet")
    game.player.post("/notices/telegram/", {"telegram-address": "1"})
    assert Channel.objects.values_list("address", "stopped").get() == (str(person.id), "")
    assert "This chat gets only notices" in game.player.get("/notices/").text


def test_a_group_gets_public_news_alone_and_is_followed(bot, telegram, game, mello):
    group = telegram.group()
    link = link_on(twice(game.gm.get(game.url).form(f"{game.slug}/telegram/")))
    assert "for a group" in bot.write(mello, f"/start {link.partition('=')[2]}")
    mello.follow(link, group)
    assert "Rain · Set-up" in bot.after(group)
    assert "only public news" in bot.after(group, mello.write("/sheet", group))
    assert bot.after(group, mello.write("/sheet@another_bot", group)) == ""
    assert bot.after(group, mello.press(message=group.received[-1], data="agree")) == ""
    moved = group.migrate(mello)
    game.play()
    game.play()
    clock.extend(game.game, 3, 2, "key", game.gm.user)
    news = bot.after(moved)
    assert re.findall("Rain · Turn .", news) == ["Rain · Turn 1", "Rain · Turn 2"]
    assert "The deadline was extended" in news
    assert [code for code in game.world.characters if code in news] == []


def test_a_private_link_that_is_sent_to_a_group_dies(bot, telegram, game):
    ties.invite_seat(game.seat(2))
    link, group, person = ChatLink.objects.get().address, telegram.group(), telegram.person()
    assert "no longer works" in bot.after(group, person.follow(link.replace("?start", "?startgroup"), group))
    assert "has been used" in bot.after(person, person.follow(link))


def test_another_bot_inherits_no_chat(bot, game, mello):
    player = bot.connect(game.seat(1))
    ties.forget_all()
    assert NO_SEAT in bot.write(mello, "/sheet")
    assert NO_SEAT in bot.write(player, "/sheet")
