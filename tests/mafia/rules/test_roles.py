"""Every role is listed, takes its turn at night and has its words, and an unknown one raises."""

import pkgutil
import re
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import get_args

import pytest
from django.contrib.staticfiles import finders
from pydantic import ValidationError

from mafia.rules.bazpors import roles
from mafia.rules.bazpors.roles import MAFIA_ACTIONS, NIGHT_ORDER, OWNERS, ROLES
from mafia.rules.bazpors.roles.base import Night, Roster
from mafia.rules.options import Input, One, Parts, Several
from mafia.rules.roles import BAZPORS, LINE_UPS, Cause, Role
from mafia.rules.settings import Settings
from mafia.rules.shapes import SHAPES
from mafia.rules.state import State
from mafia.rules.teams import team_of
from mafia.wording import cards, terms
from mafia.wording.events import Narrator
from mafia.wording.roles import ROLE_WORDS
from tests.support.mafia.seated import Seated

#: One seat for each role, with nothing spent.
EVERYBODY = Roster(
    dict(enumerate(ROLES.values(), 1)), list(range(1, len(ROLES) + 1)), roles.USES, list(ROLES.values())
)

each_action = pytest.mark.parametrize("action", NIGHT_ORDER, ids=lambda action: action.key)


def dealt_in(variant):
    return {role for line_up in LINE_UPS[variant].values() for role in line_up}


def shape_of(option):
    if isinstance(option, Parts):
        return {name: shape_of(part) for name, part in option.of.items()}
    return (
        "seats"
        if isinstance(option, Several)
        else {int: "seat", str: "role", bool: "flag"}[type(option.of[0])]
    )


def test_every_file_is_a_listed_role_that_some_line_up_deals():
    files = {module.name for module in pkgutil.iter_modules(roles.__path__)} - {"base"}
    names = [import_module(f"{roles.__name__}.{name}").ROLE.name for name in files]
    assert sorted(names) == sorted(ROLES) == sorted(dealt_in(BAZPORS))
    assert set(get_args(Role)) == {role for variant in LINE_UPS for role in dealt_in(variant)}


def test_a_roles_name_can_stand_in_the_live_tables_addresses_and_cookies():
    assert [name for name in ROLES if not re.fullmatch("[a-z0-9]+", name)] == []


def test_every_action_has_one_place_in_the_night():
    assert sorted(action.key for action in NIGHT_ORDER) == sorted([*OWNERS, "shot"])


@each_action
def test_an_actions_shape_is_that_of_its_option(action):
    shape = action.shape
    kinds = shape.kind if isinstance(shape, Input) else {name: part.kind for name, part in shape.items()}
    assert shape_of(action.option(EVERYBODY, 1)) == kinds


@pytest.mark.parametrize("variant", LINE_UPS)
def test_every_role_has_a_name_and_a_card(variant):
    assert ROLE_WORDS[variant].keys() == dealt_in(variant)
    for role in dealt_in(variant):
        assert terms.role_name(role) and cards.explain(role, variant, Settings().of(variant))


def test_every_key_of_a_submission_and_every_cause_of_an_exit_has_words():
    assert terms.ACTIONS.keys() == {"speech", *SHAPES}
    assert terms.CAUSES.keys() == set(get_args(Cause))


@each_action
def test_an_action_has_the_words_that_its_rules_call_for(action):
    words, shape = terms.ACTIONS[action.key], action.shape
    assert bool(words.call) == (action.key not in MAFIA_ACTIONS)
    assert bool(words.ability) == bool(action.ability)
    assert set(words.answers) == ({True, False} if action.finds or shape == Input("flag") else set())
    assert list(words.parts) == ([] if isinstance(shape, Input) else list(shape))
    assert bool(words.summary) == bool(words.parts)


@each_action
def test_the_result_of_an_action_on_any_role_has_words(action):
    option = action.option(EVERYBODY, 1)
    if isinstance(option, One):
        picks = option.of
    elif isinstance(option, Parts):
        picks = [
            dict(zip(option.of, each, strict=True))
            for each in product(*(part.of for part in option.of.values()))
        ]
    else:
        picks = [option.of[: option.count]]
    for pick in picks:
        night = Night(EVERYBODY)
        if action.prepare:
            action.prepare(night, pick)
        assert action.resolve(night, 1, pick) in terms.ACTIONS[action.key].results
        assert Narrator({}).choice(action.key, pick)


@pytest.mark.parametrize("key", MAFIA_ACTIONS)
def test_the_form_hides_the_questions_of_a_mafia_action_that_is_not_chosen(key):
    assert f'[data-action="{key}"]' in Path(finders.find("mafia/mafia.css")).read_text()


@pytest.mark.parametrize(
    "look_up",
    [
        team_of,
        terms.role_name,
        terms.ability_name,
        lambda name: cards.explain(name, BAZPORS, {}),
        lambda name: Narrator({}).choice(name, 1),
        lambda name: Narrator({}).finding(name, True),
        lambda name: Seated(BAZPORS).state.use(name),
    ],
)
def test_an_unknown_role_action_or_ability_raises(look_up):
    with pytest.raises(KeyError, match="juggler"):
        look_up("juggler")


def test_a_snapshot_with_an_unknown_ability_is_refused():
    with pytest.raises(ValidationError, match="juggler"):
        State(variant=BAZPORS, settings=Settings(), used={"juggler": 1})
