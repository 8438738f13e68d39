from collections.abc import Callable
from functools import cache
from itertools import product

import pytest

from factions.rules.naming import Language, Pool, codes, real_names, sect_names
from gm.contract.matching import fold

each_language = pytest.mark.parametrize("language", ["en", "ru", "fa"])


@cache
def first_two_words(pool_of: Callable[[Language], Pool], language: Language) -> list[tuple[str, str]]:
    return [pair for pattern in pool_of(language).patterns for pair in product(pattern[0], pattern[1])]


def spellings(pool: Pool) -> list[str]:
    return [pool.spell(number) for number in range(pool.size)]


@each_language
def test_pools_are_large_enough(language: Language) -> None:
    assert codes(language).size >= 1_000_000
    assert real_names(language).size >= 100_000
    assert sect_names(language).size >= 500


def test_a_pool_spells_each_combination_of_each_pattern_once() -> None:
    pool = Pool([(["a", "b"], ["x", "y", "z"]), (["c"], ["x", "w"])])
    assert spellings(pool) == ["a x", "b x", "a y", "b y", "a z", "b z", "c x", "c w"]


@pytest.mark.parametrize("number", [-1, 3])
def test_a_number_outside_the_pool_is_refused(number: int) -> None:
    with pytest.raises(IndexError, match=f"{number} is outside a pool of 3"):
        Pool([(["a", "b"],), (["c"],)]).spell(number)


@each_language
@pytest.mark.parametrize("pool_of", [codes, real_names])
def test_word_pairs_stay_distinct_when_folded(
    pool_of: Callable[[Language], Pool], language: Language
) -> None:
    # Folding goes letter by letter, so folding each word once is enough, and far quicker.
    pairs = first_two_words(pool_of, language)
    assert len({fold(first) + fold(second) for first, second in pairs}) == len(pairs)


@each_language
def test_codes_end_in_distinct_two_digit_numbers(language: Language) -> None:
    # With distinct word pairs before it, a number of fixed width makes whole codes distinct.
    for _, _, numbers in codes(language).patterns:
        assert list(numbers) == [str(number) for number in range(10, 100) if number not in (14, 18, 88)]


@each_language
@pytest.mark.parametrize("pool_of", [codes, real_names])
def test_words_need_only_the_letter_keys_of_one_keyboard(
    pool_of: Callable[[Language], Pool], language: Language
) -> None:
    alphabet = {
        "en": "abcdefghijklmnopqrstuvwxyz",
        "ru": "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
        # Matching ignores the half space, so nobody has to type it.
        "fa": "آابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی\N{ZERO WIDTH NON-JOINER}",
    }[language]
    for pattern in pool_of(language).patterns:
        for word in [*pattern[0], *pattern[1]]:
            assert word[0] == word[0].upper()
            assert set(word.lower()) <= set(alphabet), word


@each_language
def test_sect_names_are_short_and_stay_distinct_when_folded(language: Language) -> None:
    names = spellings(sect_names(language))
    assert max(map(len, names)) <= 40
    assert len({fold(name) for name in names}) == len(names)


def test_sect_names_read_as_phrases() -> None:
    assert "Order of the Pale Moon" in spellings(sect_names("en"))
    assert "Орден Бледной Луны" in spellings(sect_names("ru"))
    assert "محفل ماه خاموش" in spellings(sect_names("fa"))


@pytest.mark.parametrize(
    "forms",
    [
        "Алый Алая Алое",
        "Ночной Ночная Ночное",
        "Большой Большая Большое",
        "Тихий Тихая Тихое",
        "Строгий Строгая Строгое",
        "Дикий Дикая Дикое",
        "Синий Синяя Синее",
        "Свежий Свежая Свежее",
        "Горячий Горячая Горячее",
        "Спящий Спящая Спящее",
    ],
)
def test_russian_adjectives_agree_with_their_nouns(forms: str) -> None:
    adjectives, nouns = forms.split(), ["Ворон", "Сова", "Эхо"]
    found = {pair for pair in first_two_words(codes, "ru") if pair[0] in adjectives and pair[1] in nouns}
    assert found == set(zip(adjectives, nouns, strict=True))


@pytest.mark.parametrize(
    ("his", "hers"),
    [
        ("Волков", "Волкова"),
        ("Лебедев", "Лебедева"),
        ("Соловьёв", "Соловьёва"),
        ("Ильин", "Ильина"),
        ("Синицын", "Синицына"),
        ("Покровский", "Покровская"),
        ("Задорожный", "Задорожная"),
        ("Полевой", "Полевая"),
        ("Коваленко", "Коваленко"),
        ("Савчук", "Савчук"),
        ("Седых", "Седых"),
    ],
)
def test_russian_surnames_agree_with_first_names(his: str, hers: str) -> None:
    found = {
        (first, surname)
        for first, surname in first_two_words(real_names, "ru")
        if surname in (his, hers) and first in ("Пётр", "Анна")
    }
    assert found == {("Пётр", his), ("Анна", hers)}
