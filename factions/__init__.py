#: The game's name in URLs, template folders, scenarios and the database.
KEY = "death-note"
