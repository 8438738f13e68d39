from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# The current one, and not a copy: pages look notes up by it.
from gm.contract.matching import fold


def fold_again(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    """Notes whose subjects now match become one, with the words of both."""
    notes = apps.get_model("factions", "Note").objects
    for pk, subject in list(notes.order_by("pk").values_list("pk", "subject")):
        if fold(subject) == subject:
            continue
        note = notes.get(pk=pk)
        if twin := notes.filter(seat=note.seat_id, kind=note.kind, subject=fold(subject)).first():
            note.text = (" / " if note.kind == "label" else "\n\n").join([twin.text, note.text])
            twin.delete()
        note.subject = fold(subject)
        note.save()


class Migration(migrations.Migration):
    dependencies = [("factions", "0002_former_codes")]

    operations = [migrations.RunPython(fold_again, migrations.RunPython.noop)]
