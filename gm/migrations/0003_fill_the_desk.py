from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def fill(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    messages = apps.get_model("gm", "Message").objects
    messages.filter(seat=None, author=F("game__gm")).update(by_gm=True)
    for game in apps.get_model("gm", "Game").objects.all():
        opened_at = game.created_at
        for turn in game.turns.order_by("number"):
            game.turns.filter(pk=turn.pk).update(opened_at=opened_at)
            opened_at = turn.published_at


class Migration(migrations.Migration):
    # Apart from the new columns, since PostgreSQL may refuse to alter a table and its rows together.
    dependencies = [("gm", "0002_the_desk")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
