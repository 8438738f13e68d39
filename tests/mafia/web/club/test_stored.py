"""A rating that an earlier release kept."""

import json
import sys

from tests.support.hosting.outside import run
from tests.support.hosting.sites import site_from

READ = """
import json, django
django.setup()
from django.core.management import call_command
call_command("migrate", verbosity=0)
from gm.models import User
from mafia.web.club import players
from mafia.web.club.club import Club
gm = User.objects.get(username="gm")
players.rename(gm, "Owl", "Grey Owl")
print(json.dumps({rank.player: float(rank.points) for rank in Club(gm).ranks()}))
"""


def test_a_stored_sites_rating_carries_over_and_its_players_can_be_renamed(tmp_path):
    env = site_from("site-4.sql", tmp_path) | {"DJANGO_SETTINGS_MODULE": "gm.settings.site"}
    done = run([sys.executable, "-c", READ], env)
    assert done.returncode == 0, done.stderr
    winners = dict.fromkeys(("Hare", "Crow", "Mole", "Viper", "Bear"), 3) | {"Grey Owl": 4, "Heron": 4}
    assert json.loads(done.stdout) == winners | dict.fromkeys(("Fox", "Lynx", "Wolf"), 0)
