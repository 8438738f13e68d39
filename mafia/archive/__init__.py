"""The check of an imported Mafia game."""
