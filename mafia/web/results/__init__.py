"""A finished game: its protocol and its replay."""
