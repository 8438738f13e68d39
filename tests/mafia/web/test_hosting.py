"""Both games on the host's own services."""

import json

import pytest

from gm.services import exporting, games, importing
from gm.verifying import verify
from mafia.rules.roles import BAZPORS, SPORT
from tests.mafia.web.party import Party, account

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("variant", [SPORT, BAZPORS])
def test_a_whole_game_verifies_and_comes_back_from_its_export(variant):
    party = Party(variant).deal(by_dice=True).play_at_random(1, phases=2)
    party.rule("disqualify", 4)
    party.play_at_random(2)
    games.finalise(party.game, party.referee)
    text = exporting.whole(party.game).text()
    assert verify(text.encode()).proved
    copy = importing.create(importing.vet(text.encode()), account("other"))
    assert json.loads(exporting.whole(copy).text()) == json.loads(text)
