"""The Mafia games' pages."""
