"""A club of sport Mafia: its players, its games from paper, and its rating."""
