"""The story of a game that is over, worked out from its published turns. Pure."""
