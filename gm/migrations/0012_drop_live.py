from django.db import migrations


class Migration(migrations.Migration):
    """Apart from the last one, since PostgreSQL may refuse to alter a table in the transaction that updated it."""

    dependencies = [("gm", "0011_modes_and_editions")]

    operations = [migrations.RemoveField("game", "live")]
