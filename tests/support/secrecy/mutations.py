"""Changes to the host's own rows. Each keeps what the reader was told, and the public news."""

from datetime import timedelta

from django.apps import apps
from django.db import connection
from django.db.models import Q
from django.utils import timezone

from gm.games import log, seating
from gm.games.talk import PUBLIC, Talk
from gm.models import Bookmark, Draft, Game, Invitation, Notice, Report, Ruling, Submission, Turn, User
from gm.registry import kind_of
from gm.turns import rulings
from gm.turns.prose import prose_keys
from tests.support.secrecy.staging import noise
from tests.support.secrecy.subject import Mutation

Status = Turn.Status


def rows(queryset, *fields):
    return list(queryset.order_by("pk").values_list(*fields))


def always(table):
    return True


def _sent_by_rivals(table):
    return Submission.objects.exclude(seat__number=table.number or 0)


def _pending(table):
    """Those that a player or a GM can still change."""
    unheard = Q(turn__number=0) | Q(public={})
    return _sent_by_rivals(table).filter(unheard, turn__status=Status.OPEN, turn__game__gm=table.gm)


def revise_pending(table, rng):
    """Who has sent orders and who is ready is public, so that stays."""
    for number, saved in table.turn.latest_submissions().items():
        for _revision in range(rng.randint(1, 2) if number != table.number and not saved.final else 0):
            table.send(saved.seat, rng, saved.ready, saved.public)


def _frozen(table):
    return _sent_by_rivals(table).exclude(pk__in=_pending(table))


def rewrite_frozen(table, rng):
    """Those that no service would change: of turns that are not open, posts, and of bots with no GM."""
    game, subject = table.game, table.subject
    plans = {}
    for sent in _frozen(table).select_related("turn", "seat").order_by("-revision", "pk"):
        seat = sent.seat.number
        if not sent.turn.number:
            sent.content = subject.founding(game, seat, rng, sent.public)
        elif not (sent.seat.shelved or sent.final):
            sent.content = plans[seat] = plans.get(seat) or subject.orders(game, seat, rng)
        sent.request, sent.created_at = noise(rng), sent.created_at - timedelta(seconds=rng.randint(1, 999))
        sent.save()
        if sent == sent.turn.submission_of(sent.seat) and rng.random() < 0.5:
            sent.pk, sent.revision = None, sent.revision + 1
            sent.save()


def change_dice(table, rng):
    """As if another secret had the same hash: see `conftest.py`."""
    Game.objects.update(secret=noise(rng))
    for pk in _sent_by_rivals(table).exclude(salt="").order_by("pk").values_list("pk", flat=True):
        Submission.objects.filter(pk=pk).update(salt=noise(rng))
    for turn in Turn.objects.exclude(salts=None):
        turn.salts = {
            seat: salt if int(seat) == table.number else noise(rng) for seat, salt in turn.salts.items()
        }
        turn.save()


def _others_threads(table):
    said = table.game.messages.order_by("pk").values_list("thread", "text")
    return [each for each in said if each[0] != PUBLIC and str(table.number) not in each[0].split("-")]


def talk_behind_his_back(table, rng):
    """Where seats may not talk among themselves, each still can with the GM."""
    rivals, free = table.rivals(), not kind_of(table.game).customs.rooms
    for _message in range(rng.randint(2, 4)):
        seats = rng.sample(rivals, rng.randint(1, 2) if free else 1)
        table.say(rng.choice([seats[0], None]), [seat.number for seat in seats], rng)
    if free:
        table.say(rivals[0], [seat.number for seat in rivals], rng)


def _habits(table):
    others = [seat.user for seat in table.rivals() if seat.user] + [table.gm]
    marks = rows(Bookmark.objects.filter(reader__in=others), "thread", "number")
    return marks, rows(Notice.objects.filter(user__in=others), "seen"), rows(User.objects, "last_login")


def rivals_read(table, rng):
    for user, seat in [(table.gm, None), *((seat.user, seat) for seat in table.rivals() if seat.user)]:
        talk = Talk(table.game, user, seat)
        for thread in talk.threads():
            talk.mark_read(thread, thread.length)
        user.notices.update(seen=True)
        User.objects.filter(pk=user.pk).update(
            last_login=timezone.now() - timedelta(hours=rng.randint(1, 99))
        )


def _rivals_reports(table):
    return Report.objects.exclude(seat__number=table.number or 0)


def rewrite_reports(table, rng):
    reports = list(_rivals_reports(table).order_by("pk"))
    told = [(report.seat_id, report.events) for report in reports]
    for report in reports:
        # Another turn's, or none. Whole, since a bot reads them and its events refer to one another.
        others = [events for seat, events in told if seat == report.seat_id and events != report.events]
        report.events = rng.choice([*others, []])
        report.note, report.answer = noise(rng), noise(rng)
        report.save()
    his = prose_keys(table.number).values()
    for turn in Turn.objects.exclude(prose={}):
        turn.prose = {key: text if key in his else noise(rng) for key, text in turn.prose.items()}
        turn.save()


def rewrite_drafts(table, rng):
    """Their snapshots are the game's own to change."""
    drafts = list(Draft.objects.order_by("pk"))
    events = [event for draft in drafts for event in draft.log if not event.get("public")]
    for draft in drafts:
        news = iter([event for event in draft.log if event.get("public")])
        mixed = [*draft.log, *rng.sample(events, 1)]
        rng.shuffle(mixed)
        # Public events move among the secret ones, and keep the order in which everybody heard them.
        draft.log = [next(news) if event.get("public") else event for event in mixed]
        for seat in draft.reports.keys() - {str(table.number)}:
            draft.reports[seat] = []
        draft.created_at += timedelta(seconds=1)
        draft.save()
    # As if each turn had been resolved once more.
    for draft in filter(None, (turn.draft() for turn in Turn.objects.all())):
        draft.pk, draft.number = None, draft.number + 1
        draft.save()


def _secret_acts(table):
    acts = rows(table.game.acts.filter(public=False), "code", "data")
    return acts, rows(Ruling.objects, "content", "reason")


def rewrite_gms_log(table, rng):
    game = table.game
    game.acts.filter(public=False, code__in=["ruled", "wrote"]).delete()
    for seat in table.rivals():
        log.record(game, table.gm, "entered", **log.naming(seat))
    # The reason for ending the game is public once that turn is.
    past = Ruling.objects.filter(turn__status=Status.PUBLISHED).exclude(content__do="end")
    Ruling.objects.filter(pk__in=[each.pk for each in past if rng.random() < 0.5]).delete()
    past.update(reason=noise(rng))


def _in_the_gms_hands(table):
    return table.turn.status in (Status.CLOSED, Status.REVIEW) and not table.publishing


def redraft(table, rng):
    """A closed turn gets its draft, with rulings, prose and an end to the game."""
    table.resolve()
    table.rule(table.subject.upsets(table, rng), rng)
    table.write_prose(rng)
    if number := table.turn.number:
        winners = [table.rivals()[0].number] if kind_of(table.game).customs.gm_names_winners else []
        rulings.end(table.game, number, winners, noise(rng), table.gm)


def _draft(table):
    turn = table.turn
    return turn.prose, turn.rulings.count(), turn.draft() and turn.draft().snapshot


def renew_invitations(table, rng):
    """All but a free seat's, when one of the readers holds its link."""
    for seat in table.rivals():
        if seat.user or table.number:
            seating.invite(seat)


def _models():
    found = (model for config in apps.get_app_configs() for model in config.get_models(True))
    return [
        model for model in found if model._meta.app_config.name.partition(".")[0] not in ("django", "axes")
    ]


def renumber_rows(table, rng):
    """As on a busier site. They keep their order, and come before any row that is made later."""
    models = [model for model in _models() if model is not User]
    sums = {model: f"* {rng.randint(2, 9)} - {rng.randint(10**8, 10**9)}" for model in models}
    with connection.cursor() as cursor:
        for model in models:
            keys = {model._meta.pk.column: sums[model]}
            keys |= {f.column: sums[f.related_model] for f in model._meta.fields if f.related_model in sums}
            changes = ", ".join(f"{column} = {column} {sum_}" for column, sum_ in keys.items())
            cursor.execute(f"UPDATE {model._meta.db_table} SET {changes}")


#: The game's own go between these two lists, so that new orders and drafts are made from the changed world.
FIRST = [
    Mutation("the dice's secret and salts", change_dice, lambda table: table.game.secret, always),
    Mutation(
        "rivals' reports",
        rewrite_reports,
        lambda table: rows(_rivals_reports(table), "events", "note"),
    ),
    Mutation("the drafts' logs", rewrite_drafts, lambda table: rows(Draft.objects, "log")),
    Mutation("the GM's log", rewrite_gms_log, _secret_acts, always),
]
LAST = [
    Mutation(
        "frozen orders",
        rewrite_frozen,
        lambda table: rows(_frozen(table), "content", "request"),
        lambda table: _frozen(table).exists(),
    ),
    Mutation(
        "pending orders",
        revise_pending,
        lambda table: rows(_pending(table), "content", "revision"),
        lambda table: _pending(table).exists(),
    ),
    Mutation("an unpublished draft", redraft, _draft, _in_the_gms_hands),
    Mutation("private threads", talk_behind_his_back, _others_threads),
    Mutation("what others have read", rivals_read, _habits, always),
    Mutation("invitations", renew_invitations, lambda table: rows(Invitation.objects, "nonce"), always),
    Mutation("row ids", renumber_rows, lambda table: (table.game.pk, table.turn.pk), always),
]
