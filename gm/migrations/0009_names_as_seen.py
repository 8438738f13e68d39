from collections import Counter

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# The current one, and not a copy: signing in looks accounts up by it.
from gm.models.accounts import name_key


def key_again(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    """Accounts whose names now count as the same are numbered by age, and all still sign in."""
    users, earlier = apps.get_model("gm", "User").objects, Counter[str]()
    for pk, name in list(users.order_by("pk").values_list("pk", "username")):
        key = name_key(name)
        users.filter(pk=pk).update(key=key, namesake=earlier[key])
        earlier[key] += 1


class Migration(migrations.Migration):
    dependencies = [("gm", "0008_tokens")]

    operations = [
        migrations.AddField("user", "namesake", models.PositiveIntegerField(default=0, editable=False)),
        migrations.AlterField("user", "key", models.TextField(editable=False)),
        migrations.RunPython(key_again, migrations.RunPython.noop),
        migrations.AddConstraint(
            "user", models.UniqueConstraint(fields=("key", "namesake"), name="one_account_a_name")
        ),
    ]
