"""What the site's owner may do. None of it gives sight of a game."""
