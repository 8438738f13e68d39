from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("gm", "0009_names_as_seen")]

    operations = [migrations.AddField("turn", "stopped_deadline", models.DateTimeField(null=True))]
