"""What the host asks of a game, and all that a game's rules may import. Pure."""
