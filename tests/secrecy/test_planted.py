"""The secrecy test can fail: each leak that is planted here is caught, and traced to its kind of truth."""

from dataclasses import replace

import pytest
from django import forms

from factions.advice.cases import Casebook
from factions.advice.near_misses import Known
from factions.advice.search import Query
from factions.advice.spellings import Spellings
from factions.models import Character, Crime, Faction, Lead, Notebook, Sponsor
from factions.rules import game, view
from factions.rules.refusals import Refusal, Why
from factions.web.player import understood
from factions.web.player.desk import Desk
from factions.web.player.forms.dossier import FilterForm
from factions.web.player.forms.orders import OrderForm
from factions.web.player.steps import Steps
from factions.web.turn_sheet import TurnSheet
from factions.wording import headlines
from factions.wording.suggestions import REASONS
from gm.api import playing as api
from gm.archive import exporting
from gm.contract.matching import find
from gm.games import dashboard, log
from gm.models import Draft, Game, Message, Submission, Turn
from gm.notifications import delivery, notices
from gm.telegram import posts
from gm.web.views import public_page
from tests.support.secrecy.death_note import DeathNote
from tests.support.secrecy.planting import after, missed, trial_of
from tests.support.secrecy.staging import Table, turn_open
from tests.support.secrecy.trial import Trial


def real(model, field, typed):
    return find(typed, model.objects.values_list(field, flat=True))


def truths_are_confirmed(belief, lead):
    return replace(belief, confirmed=not lead.lie)


def etag_of_revisions(response, *_given):
    response["ETag"] = str(Submission.objects.count())
    return response


def row_id_in_a_comment(response, desk, *_given):
    response.write(f"<!-- {desk.turn.pk} -->")
    return response


def status_by_notebooks(response, *_given):
    response.status_code += Notebook.objects.count()
    return response


def no_such_name(cleaned, form):
    if form.do == "write" and not real(Character, "name", cleaned["name"]):
        raise forms.ValidationError("Nobody has that name.")
    return cleaned


def no_odds_against_nobody(odds, _desk, order, _among=None):
    return odds if real(Character, "code", order.get("target", "")) else []


def reason_tells_the_lies(suggestions, desk, _plan):
    lies = Lead.objects.filter(faction__name=desk.view.name, lie=True).count()
    return [each._replace(reason=sorted(REASONS)[lies % len(REASONS)]) for each in suggestions]


def risk_of_the_true_target(odds, _desk, order, _among=None):
    there = real(Character, "code", order.get("target", ""))
    return [replace(each, risks=each.risks if there else each.risks[:1]) for each in odds]


def true_codes_are_offered(_offers, _known, _sort, typed):
    return Spellings(Character.objects.values_list("code", flat=True)).near(typed)


def true_colours(suspect, _book, code):
    owner = Character.objects.filter(code=code).values_list("faction__name", flat=True).first()
    return replace(suspect, faction=owner or "")


def no_step_against_nobody(steps, *_given):
    return [step for step in steps if real(Character, "code", step.target)]


def headline_counts_the_living(top, *_given):
    return replace(top, title=f"{top.title} {Character.objects.count()}")


def search_tells_a_sponsor(query, _form):
    return Query() if real(Sponsor, "code", query.text) else query


def coins_in_the_list_of_seats(listed, _serializer, place):
    return listed | {"coins": Faction.objects.get(seat=place.seat.number).coins}


def rivals_with_their_coins(rivals, _sheet):
    return [replace(each, name=f"{each.name} {Faction.objects.get(name=each.name).coins}") for each in rivals]


def no_such_crime(accepted, _view, plan):
    if not real(Crime, "victim", plan.orders[0].target):
        raise Refusal(Why.NOT_THERE, "target", code=plan.orders[0].target)
    return accepted


def count_of_messages(text, *_given):
    return text.replace('"seat"', f'"said": {Message.objects.count()}, "seat"', 1)


def count_of_people(text, *_given):
    return text + str(Character.objects.count())


def waiting_for_review(item, *_given):
    return replace(item, state="review") if item.turn.status == Turn.Status.REVIEW else item


def ruling_is_announced(act, *_given):
    if act.code == "ruled":
        act.public = True
        notices.announced(act)
    return act


def letter_quotes_the_gm(parts, _letter):
    return parts[0], parts[1] + str(Turn.current(Game.objects.get()).prose), parts[2]


#: Each leak, the probes of a survey that are sent to find it, and the mutation that must bring it out.
def bot_tells_a_true_code(read, _desk, pasted):
    known = [code for code in Character.objects.values_list("code", flat=True) if code in pasted.text]
    return replace(read, html=f"{read.html} {known}")


def news_count_the_coins(parts, _html):
    return [*parts, str(sum(Faction.objects.values_list("coins", flat=True)))]


WHILE_OPEN = {
    "a page": (after(view, "belief", truths_are_confirmed), "GET .*/dossier/$", "lies"),
    "a page's markup": (after(Desk, "render", row_id_in_a_comment), "GET .*/ledger/", "row ids"),
    "a header": (after(Desk, "render", etag_of_revisions), "GET .*/ledger/", "pending orders"),
    "a status": (after(Desk, "render", status_by_notebooks), "GET .*/ledger/", "notebooks"),
    "a form's error": (after(OrderForm, "clean", no_such_name), "POST .*/write/", "real names"),
    "the odds": (after(Desk, "exact_odds", no_odds_against_nobody), "POST .*/attack/", "codes"),
    "a suggestion": (after(Desk, "suggestions", reason_tells_the_lies), "GET /death.*/orders/$", "lies"),
    "a fight's risks": (
        after(Desk, "exact_odds", risk_of_the_true_target),
        "POST .*/attack/.*capture",
        "codes",
    ),
    "an offer": (after(Known, "offers", true_codes_are_offered), "POST .*/find_name/", "codes"),
    "a case's next step": (after(Steps, "among", no_step_against_nobody), "GET .*/dossier/$", "codes"),
    "a suspect's tint": (after(Casebook, "suspect", true_colours), "GET .*/dossier/$", "codes"),
    "a headline": (
        after(headlines, "Headline", headline_counts_the_living),
        "GET /games/.*/reports/",
        "rosters",
    ),
    "a search": (after(FilterForm, "query", search_tells_a_sponsor), "GET .*text=", "sponsors"),
    "an API reply": (
        after(api.PlaceSerializer, "to_representation", coins_in_the_list_of_seats),
        "GET /api/.*/view/",
        "coins",
    ),
    "an API error": (after(game, "_accept_plan", no_such_crime), "PUT .*inquest", "crimes"),
    "a turn sheet": (after(view, "belief", truths_are_confirmed), "GET /games/.*/turn-sheet/", "lies"),
    "a turn sheet in the API": (
        after(TurnSheet, "rivals", rivals_with_their_coins),
        "GET /api/.*/turn-sheet/",
        "coins",
    ),
    "the bot's sheet": (after(TurnSheet, "rivals", rivals_with_their_coins), "Telegram, through", "coins"),
    "the bot's reading": (after(understood, "_orders", bot_tells_a_true_code), "Telegram, with", "codes"),
    "a group's news": (after(posts, "as_text", news_count_the_coins), "Telegram, through", "coins"),
    "an export's count": (after(exporting, "view", count_of_messages), "GET .*/export/", "private threads"),
    "an export": (after(exporting, "view", count_of_people), "GET .*/export/", "rosters"),
}
WHILE_CLOSED = {
    "the home page": (after(dashboard, "_item", waiting_for_review), "GET /$", "an unpublished draft"),
    "a notice": (after(log, "record", ruling_is_announced), "GET /notices/$", "an unpublished draft"),
    "a letter": (after(delivery, "word_letter", letter_quotes_the_gm), "letters", "an unpublished draft"),
}


@pytest.fixture
def table(db, time_machine):
    table = Table(DeathNote(), "planted", time_machine)
    turn_open(table, 1)
    return table


def test_a_leak_is_caught_on_every_surface(table, monkeypatch):
    assert list(missed(table, monkeypatch, WHILE_OPEN)) == []
    table.close()
    assert list(missed(table, monkeypatch, WHILE_CLOSED)) == []


def test_a_leak_on_the_public_page_is_caught(table, monkeypatch):
    def secret_events(news, game, number):
        return news + str(len(Draft.objects.published(game).get(turn__number=number).log))

    def unpublished_words(news, game, _number):
        return news + Turn.current(game).prose.get("all", "")

    table.close()
    for leak, truth in ((secret_events, "the drafts' logs"), (unpublished_words, "an unpublished draft")):
        with monkeypatch.context() as patch:
            after(public_page, "news", leak)(patch)
            trial = Trial(table, 0, [truth])
            assert trial.differences([trial.visit()])


def test_a_failure_names_the_request_and_the_secret_that_it_tells(table, monkeypatch):
    plant, only, _mutation = WHILE_OPEN["an API reply"]
    plant(monkeypatch)
    trial, survey = trial_of(table, only, "real names", "coins", "row ids")
    with pytest.raises(AssertionError, match=r"GET /api/\S+/view/ tells player\d of coins:"):
        trial.check([survey])
