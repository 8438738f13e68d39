NOT_PAGES = ()


def prepare(game):
    return None


def pages(tour, prepared, gm, sect, squad, visitor):
    yield from ()
