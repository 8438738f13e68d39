import django.core.validators
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import gm.models.games


def fill(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    games, turns = (apps.get_model("gm", name).objects for name in ("Game", "Turn"))
    games.filter(gm=None).update(mode_key="solo")
    games.filter(live=True).update(mode_key="live")
    # Such a turn had a mark in place of its lease, and three tries added to those that it had made.
    turns.filter(lease="no worker", attempts__gte=3).update(
        awaits_worker=True, lease="", attempts=models.F("attempts") - 3
    )


class Migration(migrations.Migration):
    dependencies = [
        ("gm", "0010_stopped_deadline"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="edition",
            field=models.CharField(default=gm.models.games.new_edition, max_length=32),
        ),
        migrations.AddField(
            model_name="game",
            name="mode_key",
            field=models.SlugField(db_index=False, default="post"),
        ),
        migrations.AddField(
            model_name="turn",
            name="awaits_worker",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="turn",
            name="bots_due",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="channel",
            name="kind",
            field=models.CharField(max_length=16),
        ),
        migrations.AlterField(
            model_name="game",
            name="auto_publish",
            field=models.BooleanField(default=False, verbose_name="Publish turns without my review"),
        ),
        migrations.AlterField(
            model_name="game",
            name="close_early",
            field=models.BooleanField(
                default=True, verbose_name="Close a turn as soon as everybody is ready"
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="grace_hours",
            field=models.PositiveIntegerField(
                blank=True,
                help_text="Given by itself, once a turn. Leave it empty to close on time.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1440),
                ],
                verbose_name="Extra hours if somebody has sent nothing",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="turn_hours",
            field=models.PositiveIntegerField(
                blank=True,
                help_text="Counted from when the turn opens. Leave it empty for no deadline.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1440),
                ],
                verbose_name="Hours for each turn",
            ),
        ),
        migrations.RunPython(fill),
    ]
