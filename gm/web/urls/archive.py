"""Export, import and deleting, and the sandboxes that are made with them."""

from django.urls import path

from gm.web.views import archive, deleting, sandboxes

site = [path("import/", archive.import_game, name="import")]

game = [
    path("export/", archive.export_game, name="export"),
    path("seats/<int:seat>/export/", archive.export_view, name="export-view"),
    path("delete/", deleting.delete, name="delete-game"),
    path("sandboxes/", sandboxes.create, name="new-sandbox"),
    path("sandbox/delete/", sandboxes.delete, name="delete-sandbox"),
]
