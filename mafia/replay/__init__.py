"""The story of a finished game, from its published turns. Pure."""
