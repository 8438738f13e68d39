from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("gm", "0016_suggestions"),
    ]

    operations = [
        migrations.CreateModel(
            name="ServiceFault",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=16, unique=True)),
                ("reason", models.CharField(max_length=16)),
                ("held_until", models.DateTimeField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="channel",
            name="held_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="channel",
            name="stopped",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
        migrations.AddField(
            model_name="game",
            name="quiet_hours",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="letter",
            name="failure",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
        migrations.AddField(
            model_name="user",
            name="follows_when_out",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="user",
            name="unseen_trouble",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="letter",
            name="purpose",
            field=models.CharField(
                choices=[
                    ("notice", "Notice"),
                    ("test", "Test"),
                    ("confirm", "Confirm"),
                    ("reset", "Reset"),
                    ("stopped", "Stopped"),
                    ("fault", "Fault"),
                ],
                max_length=16,
            ),
        ),
    ]
