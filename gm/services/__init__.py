"""Everything that changes a game. Pages, the API, commands and tasks all come through here."""
