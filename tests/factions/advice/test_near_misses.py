"""Which spellings a faction is offered for what it typed."""

from random import Random

import pytest

from factions.advice.cautions import cautions
from factions.advice.near_misses import Known
from factions.advice.spellings import Spellings
from factions.rules import naming
from tests.support.factions.knowing import knows, spelled, told, view
from tests.support.factions.positions import order

PATH, WIND, OWL = "Ловкая Тропа 29", "Тихий Ветер 40", "Grey Owl 12"
KNOWN = Spellings([PATH, WIND, OWL, "Анна Зайцева", "Ox", "پلنگ خاموش 33"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ловкая тропа", PATH),
        ("тропа", PATH),
        ("тропа 29", PATH),
        ("29", PATH),
        ("ловк. тропа", PATH),
        ("ловкаятропа", PATH),
        ("Ловкая Тропа 92", PATH),
        ("Ловкая Тропа 57", PATH),
        ("ловкая трпоа 29", PATH),
        ("ловкую тропу", PATH),
        ("тропа ловкая", PATH),
        ("жертва Ловкой Тропы 29", PATH),
        ("тихого ветра", WIND),
        ("Анну Зайцеву", "Анна Зайцева"),
        ("зайцева", "Анна Зайцева"),
        ("gray owl", OWL),
        ("grey olw", OWL),
        ("پلنگ خاموش", "پلنگ خاموش 33"),
    ],
)
def test_a_part_a_slip_a_wrong_number_or_a_case_ending_is_near(typed, meant):
    assert KNOWN.near(typed) == [meant]


@pytest.mark.parametrize(
    "typed", ["Ловкая Сова 29", "Дальняя Тропа 11", "Анна Волкова", "Ax", "о", "2", "?!"]
)
def test_another_code_that_shares_a_word_or_a_letter_is_not(typed):
    assert KNOWN.near(typed) == []


def test_the_nearest_comes_first():
    codes = ["Grey Owl 77", "Grey Owl 12", "Grey Owlet 13"]
    assert Spellings(codes).near("grey owl 13")[0] == "Grey Owl 12"


@pytest.mark.parametrize("language", ["en", "ru", "fa"])
def test_a_code_that_was_traded_is_seldom_taken_for_one_of_a_hundred_known(language):
    pool = naming.codes(language)
    drawn = [pool.spell(number) for number in Random(1).sample(range(pool.size), 400)]
    known = Spellings(drawn[:100])
    assert all(code in known.near(code.rpartition(" ")[0].lower()) for code in drawn[:100])
    assert sum(bool(known.near(code)) for code in drawn[100:]) <= 9


def offers(typed, *heard, sort="code"):
    return Known(view(captives={"Pup": "Sect"}, sponsors={"Bank": "Sect"}), knows(*heard)).offers(sort, typed)


def test_the_view_and_every_grade_of_the_dossier_are_known_and_the_truth_is_not():
    assert [offers(typed) for typed in ("Crowbr", "Bnak", "Granit")] == [["Crowbar"], ["Bank"], []]
    for grade in ("confirmed", "unconfirmed", "hearsay"):
        lead = told("culprit", PATH, OWL, grade)
        assert [offers(typed, lead) for typed in ("тропа", "grey owl", "GREY-OWL 12")] == [[PATH], [OWL], []]


def test_codes_names_and_factions_are_kept_apart():
    heard = told("name", OWL, "Grey Smith"), told("sponsor", "Grey Gang", PATH)
    assert (offers("grey", *heard), offers("grey", *heard, sort="name")) == ([OWL], ["Grey Smith"])


def test_a_slip_that_opened_a_file_of_its_own_is_still_a_slip():
    victim = told("robbery", PATH)
    lied = told("culprit", "ловкая тропа", OWL, "unconfirmed", source="inquest")
    missed = told("not_found", "ловкая тропа", source="attack")
    assert offers("ловкая тропа", victim, lied, missed) == [PATH]
    assert offers("ловкая", missed) == []


def test_a_code_that_was_only_asked_about_is_offered_and_an_answer_vouches_for_it():
    asked = told("name", "Grey Owl 13", "John Doe", "unconfirmed", source="find_name")
    assert (offers("grey owl", asked), offers("Grey Owl 13", asked)) == (["Grey Owl 13"], [])
    assert offers("Grey Owl 13", asked._replace(grade="confirmed"), told("suspect", OWL)) == []


def test_a_code_is_offered_as_the_game_spells_it():
    asked = told("culprit", "ловкая тропа-29", OWL, source="inquest", turn=0)
    assert offers("тропа", asked, told("robbery", PATH)) == [PATH]


def test_the_list_cautions_against_a_near_miss():
    orders = spelled(
        order("inquest", "Lens", target="ловкая тропа"), order("find_name", "Intern", target=PATH)
    )
    found = cautions(view(), knows(told("robbery", PATH)), orders)
    assert found == [("near_miss", {"code": "ловкая тропа", "codes": [PATH]}, 0)]
