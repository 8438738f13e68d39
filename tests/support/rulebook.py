"""Reading a rulebook page."""


def rulebook(cast, language="en"):
    return cast.player.get(f"{cast.url}rules/", **{"Accept-Language": language})
