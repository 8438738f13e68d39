"""The evidence board's geometry, with far more leads than a game brings."""

from itertools import combinations
from random import Random

import pytest

from factions.advice.board import BOX_HEIGHT, BOX_WIDTH, WIDTH, Box, panels
from tests.support.factions.knowing import knows, told


@pytest.fixture(params=range(3))
def leads(request):
    rng = Random(request.param)
    pairs = {(f"Victim {rng.randrange(12)}", f"Suspect {rng.randrange(40)}") for _ in range(60)}
    found = [told("culprit", *pair, "unconfirmed") for pair in sorted(pairs)]
    found += [told("name", f"Suspect {rng.randrange(45)}", f"Name {n}", "hearsay") for n in range(50)]
    return found + [told("faction", f"Suspect {number}", "Clan") for number in range(20, 50)]


def drawn(leads):
    return panels(knows(*leads).files("suspect"))


def test_every_lead_is_one_thread_with_its_grade(leads):
    threads = [
        (each.start.text, each.end.text, each.grade) for panel in drawn(leads) for each in panel.threads
    ]
    assert len(threads) > 100
    assert sorted(threads) == sorted((lead.about, lead.value, lead.grade) for lead in leads)


def test_boxes_stay_inside_their_panel_and_never_overlap(leads):
    for panel in drawn(leads):
        assert all(
            0 <= b.x <= WIDTH - BOX_WIDTH and 0 <= b.y <= panel.height - BOX_HEIGHT for b in panel.boxes
        )
        for one, other in combinations(panel.boxes, 2):
            assert abs(one.x - other.x) >= BOX_WIDTH or abs(one.y - other.y) >= BOX_HEIGHT


def test_threads_end_at_boxes_of_their_panel_and_never_cross(leads):
    for panel in drawn(leads):
        assert all(each.start in panel.boxes and each.end in panel.boxes for each in panel.threads)
        for one, other in combinations(panel.threads, 2):
            if one.start.x == other.start.x:
                assert (one.start.y - other.start.y) * (one.end.y - other.end.y) >= 0


def test_culprits_of_one_crime_share_a_panel_and_a_suspect_with_no_ties_has_his_own():
    leads = [told("culprit", "Cashier", "Owl"), told("culprit", "CASHIER", "Pup"), told("suspect", "Rat")]
    assert [[box.text for box in panel.boxes] for panel in drawn(leads)] == [
        ["Cashier", "Owl", "Pup"],
        ["Rat"],
    ]


def test_a_long_text_is_cut_to_two_lines():
    box = Box("name", "Konstantin Konstantinov the Younger", 0, 0, "Owl")
    assert box.lines == [("Konstantin", 14), ("Konstantinov…", 27)]
