from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def posts_to_orders(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    factions = apps.get_model("factions", "Faction").objects
    for pk, posts in list(factions.values_list("pk", "kept")):
        orders = [
            {
                "do": "guard",
                "by": post["guards"],
                "despite_losses": False,
                "target": post["ward"] or "",
                "captives": post["ward"] is None,
            }
            for post in posts
        ]
        if orders:
            factions.filter(pk=pk).update(kept=orders)


def orders_to_posts(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    factions = apps.get_model("factions", "Faction").objects
    for pk, orders in list(factions.values_list("pk", "kept")):
        guards = (order for order in orders if order["do"] == "guard")
        posts = [{"guards": order["by"], "ward": order["target"] or None} for order in guards]
        factions.filter(pk=pk).update(kept=posts)


class Migration(migrations.Migration):
    dependencies = [("factions", "0004_note_title")]

    operations = [
        migrations.RenameField("faction", "posts", "kept"),
        migrations.RunPython(posts_to_orders, orders_to_posts),
    ]
