"""The Mafia games' part of the API."""
