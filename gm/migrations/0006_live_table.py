from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("gm", "0005_bots_and_sharing"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="live",
            field=models.BooleanField(default=False),
        ),
    ]
