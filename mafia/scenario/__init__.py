"""Scenario files of the Mafia games: a game from the deal on. Pure."""
