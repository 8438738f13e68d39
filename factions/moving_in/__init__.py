"""Moving a game in from its GM's spreadsheet. Start at `preview.py`."""
