"""A finished game: its protocol, its replay and the rating."""
