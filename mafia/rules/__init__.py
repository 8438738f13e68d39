"""Sport Mafia (S1 to S11) and Bazpors (B1 to B11). Pure. Start at `game.Mafia.resolve`."""
