from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("factions", "0003_fold_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="note",
            name="title",
            field=models.TextField(blank=True),
        ),
    ]
