"""The file of a whole game. Free of Django, so that one can be written and read with no database."""
