from tests.support.browser.steps import go, submit

NOT_PAGES = ("export/",)


def prepare(game):
    return None


def pages(tour, prepared, gm, sect, squad, visitor):
    file = {"name": "game.json", "mimeType": "application/json", "buffer": b'{"format": "deathnote-gm/ga'}
    go(gm, "/import/").locator("[name=file]").set_input_files(file)
    yield "import_refused", submit(gm)
    yield "delete_refused", go(gm, f"{tour.game}delete/")
