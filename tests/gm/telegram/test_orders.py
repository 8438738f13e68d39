"""Orders as text in a chat, and how they meet the deadline."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from factions import KEY
from gm.contract.limits import MAX_UNSENT
from gm.games import lifecycle, through_gm
from gm.models import ChatMessage, ChatSeat, Game, Heartbeat, Submission
from gm.notifications import bot_api
from gm.telegram import orders, sending
from gm.turns import clock, outages
from tests.support.cast import house_settings
from tests.support.telegram.playing import READY, Bot, offered


def done(game, seat=2):
    return [order["do"] for order in game.saved(seat).content["orders"]]


def test_orders_are_shown_as_read_and_saved_only_by_the_button(bot, game, mello):
    shown = bot.write(mello, "Hi! The bandits rob together.")
    assert all(word in shown for word in (*game.codes("bandit", "Docks"), "%", "With no order"))
    assert game.saved(2) is None
    assert "you are marked ready" in bot.press(mello, READY)
    saved = game.saved(2)
    assert (done(game), saved.ready, saved.source) == (["rob"], True, Submission.Source.PLAYER)
    assert (saved.message, len(saved.salt)) == ("Hi! The bandits rob together.", 32)
    assert "saved already" in bot.press(mello, READY)
    assert game.saved(2) == saved
    assert all(answer is not None for answer in bot.telegram.answers.values())


def test_an_account_sends_as_itself_and_can_mark_itself_ready_later(bot, game):
    player = bot.connect(game.seat(1))
    bot.write(player, "the analyst gathers information")
    bot.press(player, "Save")
    assert (game.saved().author, game.saved().ready) == (game.player.user, False)
    bot.write(player, "/ready")
    bot.press(player, READY)
    assert (done(game, 1), game.saved().ready) == (["gather"], True)


def test_an_unclear_piece_stops_the_saving_until_it_is_settled(bot, game, mello):
    assert "This is a question" in bot.write(mello, "The bandits rob together. May the analyst rob too?")
    assert READY not in offered(mello)
    key = mello.received[-1]["reply_markup"]["inline_keyboard"][0][0]["callback_data"].partition(":")[2]
    bot.press(mello, data=f"ready:{key}")
    assert game.saved(2) is None
    bot.press(mello, "Make it a request to the GM")
    bot.press(mello, READY)
    assert (done(game), game.saved(2).request) == (["rob"], "May the analyst rob too?")


def test_a_second_message_adds_and_what_is_struck_out_is_no_order(bot, game, mello):
    bot.write(mello, "the analyst gathers information")
    first = mello.received[-1]
    bot.write(mello, "🍎 bandits rob", entities=[{"type": "strikethrough", "offset": 3, "length": 11}])
    assert "out of date" in bot.press(mello, READY, message=first)
    bot.press(mello, READY)
    assert done(game) == ["gather"]


def test_a_message_sent_twice_counts_once_and_the_end_of_another_is_kept(bot, game, mello):
    for text in ("do not rob", "do not rob", "rob"):
        bot.write(mello, text)
    assert ChatSeat.objects.get().unconfirmed(1) == "do not rob\n\nrob"


def test_earlier_orders_stay_until_he_drops_them(bot, game, mello):
    game.order(2, {"do": "rob", "by": game.codes("bandit", "Docks")})
    bot.write(mello, "the analyst gathers information")
    bot.press(mello, "Save")
    assert done(game) == ["gather", "rob"]
    bot.write(mello, "the analyst gathers information")
    bot.press(mello, "Drop the earlier orders")
    bot.press(mello, "Save")
    assert done(game) == ["gather"]


def test_an_edit_is_read_again_until_the_message_is_saved(bot, game, mello):
    message = mello.write("the bandits rob together")
    bot.settle()
    assert bot.after(mello, mello.edit(message)) == ""
    bot.after(mello, mello.edit(message, "the analyst gathers information"))
    bot.press(mello, READY)
    assert "changes nothing" in bot.after(mello, mello.edit(message, "the bandits rob together"))
    assert done(game) == ["gather"]


def test_a_button_saves_nothing_over_newer_orders_or_into_another_turn(bot, game, mello):
    bot.write(mello, "the bandits rob together")
    game.order(2, {"do": "gather", "by": game.codes("analyst", "Docks")})
    assert "the orders have changed" in bot.press(mello, READY)
    game.close()
    assert "takes no orders now" in bot.press(mello, READY) + bot.write(mello, "/ready")
    assert done(game) == ["gather"]
    game.publish()
    assert "for another turn" in bot.press(mello, READY)
    assert game.saved(2) is None


def test_another_chats_button_does_nothing(bot, game, mello):
    player = bot.connect(game.seat(1))
    bot.write(mello, "the bandits rob together")
    data = mello.received[-1]["reply_markup"]["inline_keyboard"][0][0]["callback_data"]
    for forged in (data, "ready:", "for:", "nonsense"):
        assert "out of date" in bot.press(player, data=forged)
    assert game.turn.latest_submissions() == {}


def test_a_message_over_the_limit_is_refused_and_the_rest_is_kept(bot, game, mello):
    for text in ("the bandits rob together", "> " + "a" * 4000, "> " + "b" * 4000):
        mello.write(text)
    assert "too long" in bot.write(mello, "> " + "c" * 4000)
    bot.press(mello, READY)
    assert done(game) == ["rob"]


def second_seat(bot, game, person):
    new = Game(gm=game.gm.user, kind_key=KEY, title="Snow", language="en", settings=house_settings())
    seat = lifecycle.create(new, 2).seats.first()
    through_gm.seat_through_gm(seat, game.gm.user, "M")
    bot.connect(new.seats.first(), person, agree=False)
    return seat


def test_with_a_second_game_he_is_asked_which_and_can_found_a_faction(bot, game, mello):
    seat = second_seat(bot, game, mello)
    assert "Found your faction" in "".join(mello.texts[-2:])
    assert "Which game" in bot.write(mello, "mafia “Wolves”, 90 bandits")
    assert "Not saved" in bot.press(mello, "Snow · M")
    assert "out of date" in bot.press(mello, "Rain · Docks")
    bot.write(mello, "mafia “Wolves”, 2 bandits")
    bot.press(mello, "Snow · M")
    bot.press(mello, "Save")
    assert (seat.submissions.get().content["roster"], game.saved(2)) == ({"bandit": 2}, None)


def test_a_message_goes_to_no_game_but_the_one_that_he_names_for_it(bot, game, mello):
    seat = second_seat(bot, game, mello)
    assert "Wolves" in bot.write(mello, "mafia “Wolves”, 2 bandits")
    first = mello.received[-1]
    bot.write(mello, "mafia “Foxes”, 3 bandits")
    bot.write(mello, "the bandits rob together")
    bot.press(mello, "Rain · Docks")
    bot.press(mello, "Snow · M", message=first)
    assert ChatSeat.objects.get(seat=seat).unconfirmed(0) == "mafia “Wolves”, 2 bandits"
    ChatSeat.objects.filter(seat=seat).delete()
    bot.write(mello, "the analyst gathers information")
    written = ChatSeat.objects.get().unconfirmed(1)
    assert written == "the bandits rob together\n\nthe analyst gathers information"


def test_a_crash_between_saving_and_answering_loses_and_doubles_nothing(bot, telegram, game, mello):
    bot.write(mello, "pay Apples 1 coin")
    mello.press("Save")
    bot.poll()
    assert len(telegram.updates) == 1
    assert Bot(telegram).after(mello).count("Saved.") == 1
    assert (done(game), game.saved(2).revision) == (["give"], 1)


def test_a_crash_before_the_commit_leaves_the_update_to_come_again(bot, game, mello, monkeypatch):
    def lose_the_database(*_said):
        raise OperationalError

    bot.write(mello, "the bandits rob together")
    mello.press(READY)
    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(orders, "say", lose_the_database)
        bot.poll()
    assert game.saved(2) is None
    assert "Saved" in bot.after(mello)


def test_a_fault_in_one_update_is_answered_and_holds_up_no_other(bot, game, mello, monkeypatch):
    monkeypatch.setattr(orders, "confide", None)
    mello.write("the bandits rob together")
    told = bot.write(mello, "/help")
    assert told.index("Something went wrong") < told.index("/sheet")


def test_an_update_is_dealt_with_once_whatever_its_id(bot, telegram):
    person = telegram.person()
    person.write("/start")
    telegram.updates *= 2
    telegram.push(message={"unknown": "shape"})
    bot.settle()
    bot.settle()
    telegram.next_update = 699_995
    bot.write(person, "/start")
    assert len(person.texts) == 2


def test_answers_wait_out_telegrams_faults_and_keep_their_order(bot, telegram, time_machine):
    time_machine.move_to("2031-03-07 09:00Z", tick=False)
    telegram.limited, first, second = True, telegram.person(), telegram.person()
    for person, text in ((first, "/language"), (first, "/stop"), (second, "/start")):
        person.write(text)
    bot.poll()
    telegram.fail("sendMessage", 429, retry_after=30)
    counts = []
    for seconds, fails in ((0, 0), (29, 0), (1, 1), (sending.RETRY, 0), (0, 0), (1, 0)):
        time_machine.shift(seconds)
        telegram.fail("sendMessage", times=fails)
        sending.send_due()
        counts.append((len(first.texts), len(second.texts)))
    assert counts == [(0, 1), (0, 1), (0, 1), (1, 1), (1, 1), (2, 1)]
    assert first.texts[0] == "Language"


def test_a_flood_is_not_answered_for_ever(bot, telegram):
    person = telegram.person()
    for _message in range(MAX_UNSENT + 2):
        person.write("/start")
    bot.poll()
    assert ChatMessage.objects.count() == MAX_UNSENT


@pytest.fixture
def overdue(bot, game, mello):
    """He has sent orders from Telegram in an earlier turn. Gives a way to let the deadline pass."""
    bot.write(mello, "/ready")
    bot.press(mello, READY)
    game.play()
    bot.settle()

    def run_out():
        Heartbeat.objects.all().delete()
        game.game.turns.filter(status="open").update(deadline=timezone.now() - timedelta(seconds=10))

    return run_out


def status_after_sweep(game):
    clock.run_out(game.turn, timezone.now())
    return game.turn.status


def test_the_deadline_waits_for_the_gm_only_until_the_bot_has_heard_all(bot, telegram, game, overdue):
    overdue()
    telegram.webhook = "another program's"
    with pytest.raises(bot_api.OtherPoller):
        bot.poll()
    assert status_after_sweep(game) == "open"
    assert "cannot reach Telegram" in game.gm.get(f"{game.url}round/").text
    telegram.webhook = ""
    bot.poll()
    assert status_after_sweep(game) == "closed"


def test_a_message_written_in_time_holds_the_turn_and_a_late_one_does_not(bot, game, mello, overdue):
    overdue()
    assert "takes no orders now" in bot.write(mello, "the analyst gathers information")
    mello.write("the bandits rob together", date=int(game.turn.deadline.timestamp()) - 5)
    bot.settle()
    assert status_after_sweep(game) == "open"
    assert "has not confirmed it the bandits rob together" in game.gm.get(f"{game.url}round/").text
    bot.press(mello, "Save")
    assert game.game.turns.get(number=2).closed_at


def test_a_message_whose_game_he_has_not_named_holds_the_turn_too(bot, game, mello, overdue):
    second_seat(bot, game, mello)
    overdue()
    game.game.turns.filter(status="open").update(opened_at=timezone.now() - timedelta(hours=1))
    mello.write("the bandits rob together", date=int(game.turn.deadline.timestamp()) - 5)
    bot.settle()
    assert status_after_sweep(game) == "open"
    bot.press(mello, "Throw it away")
    assert status_after_sweep(game) == "closed"


def test_the_gm_can_confirm_for_him(bot, game, mello):
    bot.write(mello, "the bandits rob together")
    game.gm.get(f"{game.url}round/").form("2/paste/", text="the bandits rob together").send().form().send(
        "ready"
    )
    assert "has not confirmed" not in game.gm.get(f"{game.url}round/").text
    assert "saved already" in bot.press(mello, READY)
    assert (done(game), game.saved(2).revision) == (["rob"], 1)


def test_one_who_only_reads_his_sheets_there_is_still_waited_for(bot, game, mello):
    game.pass_deadline()
    Heartbeat.objects.all().delete()
    bot.poll()
    assert status_after_sweep(game) == "open"


def test_an_outage_is_made_up_to_those_who_play_by_the_bot(game, overdue):
    game.game.seats.filter(number=1).update(user=None, nickname="Light")
    overdue()
    outages.make_up(game.turn, timezone.now() - timedelta(hours=1))
    assert game.turn.deadline > timezone.now()
