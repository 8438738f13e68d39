from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# A copy of what `name_key` folds at this point, so that later changes to it do not change this step.
_ALIKE = str.maketrans("يىك۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩", "ییک01234567890123456789", "\N{ZERO WIDTH NON-JOINER}")


def key_again(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    """An account whose new key is taken keeps its old one, under which `name_key` still finds it."""
    users = apps.get_model("gm", "User").objects
    for pk, old in list(users.order_by("pk").values_list("pk", "key")):
        new = " ".join(old.translate(_ALIKE).split())
        if new != old and not users.filter(key=new).exists():
            users.filter(pk=pk).update(key=new)


class Migration(migrations.Migration):
    dependencies = [("gm", "0006_live_table")]
    operations = [migrations.RunPython(key_again, migrations.RunPython.noop)]
