"""Export and import."""

from django.urls import path

from gm.web.views import archive

site = [path("import/", archive.import_game, name="import")]

game = [
    path("export/", archive.export_game, name="export"),
    path("seats/<int:seat>/export/", archive.export_view, name="export-view"),
]
